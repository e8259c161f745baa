import { html, nothing, type TemplateResult } from 'lit';
import type { InterruptPart } from '../../core/view-model/types.js';
import { isLegacyInterrupt } from '../../core/dialects/langgraph.js';
import { isExpired } from '../../protocol/interrupts.js';
import type { ChatLabels } from '../labels.js';
import { textButton } from '../shared/buttons.js';
import { icon, icons } from '../shared/icons.js';
import { interruptForm } from './interrupt-form.js';

export { styles } from './styles.js';

const outcome = (path: string, text: string): TemplateResult =>
  html`<small class="outcome">${icon(path)}${text}</small>`;

function formOrOutcome(part: InterruptPart, labels: ChatLabels): TemplateResult {
  if (part.status === 'resolved') return outcome(icons.check, labels.answered);
  if (part.status === 'cancelled') return outcome(icons.close, labels.toolCancelled);
  if (!isExpired(part.interrupt)) return interruptForm(part, labels);
  return html`<div class="choices">
    ${outcome(icons.wait, labels.expired)}${textButton(labels.dismiss, () => part.cancel())}
  </div>`;
}

/** The card of an interrupt that has no renderer. It shows the question, and a form while that is open. */
export function interruptCard(part: InterruptPart, labels: ChatLabels): TemplateResult {
  const { interrupt } = part;
  const question = interrupt.message ?? labels.interrupt;
  const value: unknown = isLegacyInterrupt(interrupt) && interrupt.metadata?.value;
  return html`<div class="card interrupt" part="card" role="group" aria-label=${question}>
    <p dir="auto" .textContent=${question}></p>
    ${value instanceof Object ? html`<pre tabindex="0">${JSON.stringify(value, null, 2)}</pre>` : nothing}
    ${formOrOutcome(part, labels)}
  </div>`;
}
