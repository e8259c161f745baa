import type { ReactElement, ReactNode } from 'react';
import { answerInterrupt, declineInterrupt, interruptForm } from '../../../../core/forms/questions.js';
import type { InterruptOutcome, InterruptPart } from '../../../../core/view-model/types.js';
import type { ChatLabels } from '../../../../elements/labels.js';
import { useChat } from '../context.js';
import { Form, type FormActions } from '../forms/form.js';
import { Button } from '../shared/buttons.js';
import type { IconName } from '../shared/icon.js';
import { Facts, Outcome, QuestionFrame } from './frame.js';

const OUTCOMES = {
  answered: { icon: 'check', label: 'answered' },
  approved: { icon: 'check', label: 'approved' },
  declined: { icon: 'close', label: 'declined' },
  cancelled: { icon: 'close', label: 'toolCancelled' },
  expired: { icon: 'wait', label: 'expired' },
} as const satisfies Record<InterruptOutcome, { icon: IconName; label: keyof ChatLabels }>;

/** The card of an interrupt that has no renderer. It shows what is asked, and a form while that is open. */
export function InterruptCard({ part }: { part: InterruptPart }): ReactElement {
  const { labels } = useChat();
  const { question, toolCall, approval, decline } = part;
  const outcome = part.outcome && OUTCOMES[part.outcome];
  const message = question.message ?? (toolCall ? undefined : labels.interrupt);
  // Once it is answered, the call's own card has the arguments.
  const showsArguments = !outcome || toolCall?.withheld;

  function buttons({ submit, peek, reason }: FormActions): ReactNode {
    const answer = (): void => submit((value) => answerInterrupt(part, value));
    return (
      <>
        <Button kind="primary" label={decline ? labels.approve : labels.submit} onPress={answer} />
        {decline ? (
          <Button label={labels.decline} onPress={() => declineInterrupt(part, peek(), reason)} />
        ) : (
          <Button label={labels.cancel} onPress={part.cancel} />
        )}
      </>
    );
  }

  return (
    <QuestionFrame isOpen={!outcome} call={toolCall} needsApproval={!!approval} message={message}>
      {showsArguments && <Facts value={toolCall?.args} />}
      <Facts value={question.details} />
      {outcome ? (
        <Outcome icon={outcome.icon} text={labels[outcome.label]}>
          {part.status === 'open' && <Button label={labels.dismiss} onPress={part.cancel} />}
        </Outcome>
      ) : (
        <Form
          spec={interruptForm(part)}
          saved={part.cardState}
          onSave={(typed) => part.setCardState?.(typed)}
          buttons={buttons}
        />
      )}
    </QuestionFrame>
  );
}
