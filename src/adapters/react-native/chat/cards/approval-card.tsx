import type { ReactElement, ReactNode } from 'react';
import { approvalForm } from '../../../../core/forms/questions.js';
import type { ApprovalProps } from '../../../../core/props.js';
import type { ToolCallPart } from '../../../../core/view-model/types.js';
import { readObject } from '../../../../protocol/read-fields.js';
import { type JsonObject, tryParse } from '../../../../util/json.js';
import { useChat } from '../context.js';
import { Form, type FormActions } from '../forms/form.js';
import { Button } from '../shared/buttons.js';
import { Facts, Outcome, QuestionFrame } from './frame.js';

/** The built-in card for the open approval of a browser tool's call. */
export function ApprovalCard({
  call,
  approval,
}: {
  call: ToolCallPart;
  approval: ApprovalProps;
}): ReactElement {
  const { labels } = useChat();
  const { allowEdit, allowAlways, setCardState } = approval;
  const saved = readObject(approval.cardState) ?? {};
  const editing = allowEdit && !!saved.editing;

  function buttons({ submit, reason }: FormActions): ReactNode {
    const approve = (always: boolean): void =>
      submit(async (value) => {
        const { error } = await approval.approve({
          args: editing ? (value as JsonObject) : undefined,
          always,
        });
        return error;
      });
    return (
      <>
        <Button kind="primary" label={labels.approve} onPress={() => approve(false)} />
        <Button label={labels.decline} onPress={() => approval.decline(reason)} />
        {allowAlways && <Button label={labels.alwaysAllow} onPress={() => approve(true)} />}
        {allowEdit && (
          <Button
            kind="quiet"
            label={editing ? labels.discardEdits : labels.editArguments}
            onPress={() => setCardState({ editing: !editing, reason })}
          />
        )}
      </>
    );
  }

  return (
    <QuestionFrame isOpen needsApproval call={call} message={approval.message}>
      {!editing && <Facts value={approval.args} />}
      <Form
        // Edits to one set of arguments must not be approved for another.
        key={`${editing} ${call.argumentsText}`}
        spec={approvalForm(call, approval, editing)}
        saved={saved}
        onSave={(typed) => setCardState({ ...typed, editing })}
        buttons={buttons}
      />
    </QuestionFrame>
  );
}

/** What the chat says below a call's card, whoever draws that: an answer that is held or was lost, or a grant. */
export function CallNote({ call }: { call: ToolCallPart }): ReactNode {
  const { labels } = useChat();
  const { answer, error, granted, revokeGrant } = call;
  if (answer !== undefined && error) {
    return (
      <>
        <Outcome icon="warning" text={labels.answerNotSent} />
        <Facts value={tryParse(answer) ?? answer} />
      </>
    );
  }
  if (answer !== undefined) return <Outcome icon="check" text={labels.answered} />;
  if (!granted) return null;
  return (
    <Outcome icon="check" text={labels.alwaysAllowed}>
      {revokeGrant && <Button kind="quiet" label={labels.revokeGrant} onPress={revokeGrant} />}
    </Outcome>
  );
}
