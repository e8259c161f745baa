import { html, nothing, type TemplateResult } from 'lit';
import { answerInterrupt, declineInterrupt, interruptForm } from '../../core/forms/questions.js';
import type { InterruptOutcome, InterruptPart } from '../../core/view-model/types.js';
import type { ChatLabels } from '../labels.js';
import { textButton } from '../shared/buttons.js';
import { icons } from '../shared/icons.js';
import { type FormActions, schemaForm } from './form.js';
import { facts, heading, outcomeLine, paragraph, primaryButton } from './frame.js';

const OUTCOMES = {
  answered: [icons.check, 'answered'],
  approved: [icons.check, 'approved'],
  declined: [icons.close, 'declined'],
  cancelled: [icons.close, 'toolCancelled'],
  expired: [icons.wait, 'expired'],
} as const satisfies Record<InterruptOutcome, [string, keyof ChatLabels]>;

function form(part: InterruptPart, labels: ChatLabels): unknown {
  const answer = (value: unknown): Promise<string | undefined> => answerInterrupt(part, value);
  const yesOrNo = ({ submit, peek, reason }: FormActions): unknown => [
    primaryButton(labels.approve, () => submit(answer)),
    textButton(labels.decline, () => declineInterrupt(part, peek(), reason())),
  ];
  const submitOrCancel = (): unknown =>
    html`<button class="button primary">${labels.submit}</button
      >${textButton(labels.cancel, () => part.cancel())}`;
  return schemaForm({
    ...interruptForm(part),
    saved: part.cardState,
    onSave: (typed) => part.setCardState?.(typed),
    onEnter: part.decline ? undefined : answer,
    buttons: part.decline ? yesOrNo : submitOrCancel,
    labels,
  });
}

function outcome(part: InterruptPart, kind: InterruptOutcome, labels: ChatLabels): TemplateResult {
  const [path, label] = OUTCOMES[kind];
  const dismiss = part.status === 'open' ? textButton(labels.dismiss, () => part.cancel()) : nothing;
  return html`<div class="choices" role=${kind === 'expired' && part.status === 'open' ? 'alert' : nothing}>
    ${outcomeLine(path, labels[label])}${dismiss}
  </div>`;
}

/** The card of an interrupt that has no renderer. It shows what is asked, and a form while that is open. */
export function interruptCard(part: InterruptPart, labels: ChatLabels): TemplateResult {
  const { question, toolCall, approval } = part;
  const message = question.message ?? (toolCall ? undefined : labels.interrupt);
  // Once it is answered, the call's own card has the arguments.
  const showsArguments = toolCall && (!part.outcome || toolCall.withheld);
  return html`<div
    class="card question ${part.outcome ? '' : 'open'}"
    part="card"
    role="group"
    aria-label=${message ?? toolCall?.title ?? toolCall?.name ?? ''}
  >
    ${toolCall ? heading(toolCall, approval && labels.approvalWaiting) : nothing} ${paragraph(message)}
    ${showsArguments ? facts(toolCall.args, labels.toolArguments) : nothing}
    ${facts(question.details, message ?? labels.interrupt)}
    ${part.outcome ? outcome(part, part.outcome, labels) : form(part, labels)}
  </div>`;
}
