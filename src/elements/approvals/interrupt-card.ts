import { html, nothing, type TemplateResult } from 'lit';
import { reasonFieldOf } from '../../core/interrupts/question.js';
import { validate } from '../../core/schema/validate.js';
import type { InterruptOutcome, InterruptPart } from '../../core/view-model/types.js';
import { readObject } from '../../protocol/read-fields.js';
import { nonEmpty } from '../../util/json.js';
import type { ChatLabels } from '../labels.js';
import { textButton } from '../shared/buttons.js';
import { icons } from '../shared/icons.js';
import { type FormActions, type FormOptions, schemaForm } from './form.js';
import { facts, heading, outcomeLine, paragraph, primaryButton } from './frame.js';

const OUTCOMES = {
  answered: [icons.check, 'answered'],
  approved: [icons.check, 'approved'],
  declined: [icons.close, 'declined'],
  cancelled: [icons.close, 'toolCancelled'],
  expired: [icons.wait, 'expired'],
} as const satisfies Record<InterruptOutcome, [string, keyof ChatLabels]>;

/** Sends an answer only if it matches the interrupt's schema. Resolves to what is wrong otherwise. */
async function answer({ question, resolve }: InterruptPart, value: unknown): Promise<string | undefined> {
  const { error } = await validate(question.schema, value);
  if (error === undefined) resolve(value);
  return error;
}

/** Approve and Decline answer the schema's `approved`. Its other properties are the fields of the form. */
function yesOrNoOptions(part: InterruptPart, labels: ChatLabels): Partial<FormOptions> {
  const { interrupt, question, approval, decline } = part;
  const isBare = question.schema.type === 'boolean';
  const reasonField = reasonFieldOf(interrupt);

  function buttons({ submit, peek, reason }: FormActions): unknown {
    const approve = (): void =>
      submit((value) => answer(part, isBare || { ...readObject(value), approved: true }));
    const refuse = (): void =>
      decline?.(reasonField ? nonEmpty(readObject(peek())?.[reasonField]) : reason());
    return [primaryButton(labels.approve, approve), textButton(labels.decline, refuse)];
  }

  const hasReason = !reasonField && approval?.allowReason;
  return { schema: isBare ? undefined : question.schema, omit: 'approved', hasReason, buttons };
}

function form(part: InterruptPart, labels: ChatLabels): unknown {
  const options: FormOptions = {
    schema: part.question.schema,
    saved: part.cardState,
    onSave: (typed) => part.setCardState?.(typed),
    buttons: () =>
      html`<button class="button primary">${labels.submit}</button
        >${textButton(labels.cancel, () => part.cancel())}`,
    labels,
  };
  if (part.decline) return schemaForm({ ...options, ...yesOrNoOptions(part, labels) });
  return schemaForm({ ...options, onEnter: (value) => answer(part, value) });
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
