import { css, html, nothing, type TemplateResult } from 'lit';
import type { InterruptProps } from '../../core/props.js';
import { validate } from '../../core/schema/validate.js';
import type { InterruptEntry } from '../../core/thread/entries.js';
import { defined, isObject, type JsonObject } from '../../util/json.js';
import { messageOf } from '../../protocol/problems.js';
import type { ChatLabels } from '../labels.js';
import { icon, icons, textButton } from '../shared/controls.js';
import { isComposing } from '../shared/keys.js';
import { codeStyles } from '../cards/code-styles.js';
import { type AllLabels, withPartLabels } from '../chat/part-labels.js';
import { type Field, fieldsOf, readField, renderField } from './schema-form.js';

export const styles = css`
  ${codeStyles}
  .interrupt,
  .interrupt form {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: 0.75em;
  }
  .interrupt {
    padding: 0.9em 1em;
  }
  .interrupt p {
    margin: 0;
    white-space: pre-wrap;
  }
  .interrupt > p {
    font-weight: 500;
  }
  .card.interrupt pre {
    margin: 0;
  }
  .interrupt :is(label, fieldset) {
    display: grid;
    gap: 0.25em;
    margin: 0;
    padding: 0;
    border: 0;
  }
  .interrupt legend {
    padding: 0 0 0.25em;
  }
  .interrupt label > :is(input:not([type='checkbox']), select, textarea) {
    width: 100%;
    min-height: 2.4em;
    padding: 0.4em 0.6em;
    border: 1px solid color-mix(in srgb, var(--_muted) 75%, var(--_background));
    border-radius: calc(var(--_radius) * 0.66);
    background: var(--_background);
    resize: vertical;
  }
  .interrupt .tick {
    display: flex;
    gap: 0.5em;
  }
  .tick input {
    flex: none;
    width: 1.1em;
    height: 1.55em;
    margin: 0;
    accent-color: var(--_accent);
  }
  .interrupt [role='alert'] {
    color: var(--_danger);
  }
  .interrupt [role='alert']:empty {
    display: none;
  }
  .choices,
  .outcome {
    display: flex;
    flex-wrap: wrap;
    align-items: center;
    gap: 0.5em;
  }
`;

const APPROVAL = { type: 'object', properties: { approved: { type: 'boolean' } } };

/** With no schema, a request for input takes text, and anything else is a yes or a no. */
function schemaOf({ interrupt, legacy }: InterruptEntry): JsonObject {
  return (
    interrupt.responseSchema ??
    (legacy || interrupt.reason === 'input_required' ? { type: 'string' } : APPROVAL)
  );
}

/** This field is answered by the buttons. */
const isVerdict = ({ key, schema }: Field): boolean => key === 'approved' && schema.type === 'boolean';

function holdImeEnter(event: KeyboardEvent): void {
  if (event.key === 'Enter' && isComposing(event) && !event.isComposing) event.preventDefault();
}

function form(entry: InterruptEntry, { resolve, cancel }: InterruptProps, labels: AllLabels): TemplateResult {
  const schema = schemaOf(entry);
  const all = fieldsOf(schema, labels.answer);
  const fields = all.filter((field) => !isVerdict(field));
  const isApproval = fields.length < all.length;

  async function submit(event: SubmitEvent): Promise<void> {
    event.preventDefault();
    const element = event.target as HTMLFormElement;
    const data = new FormData(element);
    const alert = element.querySelector('[role=alert]')!;
    try {
      const values = fields.map((field, index) => [
        field.key,
        readField(field, index, data, labels.invalidJson),
      ]);
      const payload: unknown = isObject(schema.properties)
        ? defined({ ...Object.fromEntries(values), ...(isApproval && { approved: true }) })
        : values[0]![1];
      const { error } = await validate(schema, payload);
      alert.textContent = error ?? '';
      if (error === undefined) resolve(payload);
    } catch (error) {
      alert.textContent = messageOf(error);
    }
  }
  // A server that described the answer expects a refusal in that shape. One that did not expects a cancellation.
  const decline = (): void => (entry.interrupt.responseSchema ? resolve({ approved: false }) : cancel());

  return html`<form @submit=${submit} @keydown=${holdImeEnter}>
    ${fields.map(renderField)}
    <p role="alert"></p>
    <div class="choices">
      <button class="button primary">${isApproval ? labels.approve : labels.submit}</button>
      ${isApproval ? textButton(labels.decline, decline) : textButton(labels.cancel, cancel)}
    </div>
  </form>`;
}

const outcome = (path: string, text: string): TemplateResult =>
  html`<small class="outcome">${icon(path)}${text}</small>`;

/** The card of an interrupt that has no renderer: its question, and a form for as long as it is open. */
export function interruptCard(
  entry: InterruptEntry,
  props: InterruptProps,
  chatLabels: ChatLabels,
): TemplateResult {
  const labels = withPartLabels(chatLabels);
  const { interrupt, status, legacy, expired } = entry;
  const value: unknown = legacy && interrupt.metadata?.value;
  return html`<div
    class="card interrupt"
    part="card"
    role="group"
    aria-label=${interrupt.message ?? labels.interrupt}
  >
    <p dir="auto" .textContent=${interrupt.message ?? labels.interrupt}></p>
    ${value instanceof Object ? html`<pre tabindex="0">${JSON.stringify(value, null, 2)}</pre>` : nothing}
    ${
      status === 'resolved'
        ? outcome(icons.check, labels.answered)
        : status === 'cancelled'
          ? outcome(icons.close, labels.toolCancelled)
          : expired
            ? html`<div class="choices">
                ${outcome(icons.wait, labels.expired)}${textButton(labels.dismiss, props.cancel)}
              </div>`
            : form(entry, props, labels)
    }
  </div>`;
}
