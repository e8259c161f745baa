import { html, type TemplateResult } from 'lit';
import type { InterruptProps } from '../../core/props.js';
import { validate } from '../../core/schema/validate.js';
import { isLegacyInterrupt } from '../../core/dialects/langgraph.js';
import { messageOf } from '../../protocol/problems.js';
import type { Interrupt } from '../../protocol/types.js';
import { defined, isObject, type JsonObject } from '../../util/json.js';
import type { ChatLabels } from '../labels.js';
import { textButton } from '../shared/buttons.js';
import { isComposing } from '../shared/keys.js';
import { type Field, fieldsOf, readField, renderField } from './schema-form.js';

const TEXT_SCHEMA = { type: 'string' };
const APPROVAL_SCHEMA = { type: 'object', properties: { approved: { type: 'boolean' } } };

/** Without a schema of its own, a request for input takes text, and any other interrupt takes a yes or a no. */
function schemaOf(interrupt: Interrupt): JsonObject {
  if (interrupt.responseSchema) return interrupt.responseSchema;
  return isLegacyInterrupt(interrupt) || interrupt.reason === 'input_required'
    ? TEXT_SCHEMA
    : APPROVAL_SCHEMA;
}

/** The Approve and Decline buttons answer this field, so it has no input. */
const isApprovedField = ({ key, schema }: Field): boolean => key === 'approved' && schema.type === 'boolean';

/** In Safari, the Enter that ends an IME composition would also submit the form. */
function ignoreImeEnter(event: KeyboardEvent): void {
  if (event.key === 'Enter' && isComposing(event) && !event.isComposing) event.preventDefault();
}

/** The form that answers an open interrupt. An answer is sent only if it matches the interrupt's schema. */
export function interruptForm(
  { interrupt, resolve, cancel }: InterruptProps,
  labels: ChatLabels,
): TemplateResult {
  const schema = schemaOf(interrupt);
  const allFields = fieldsOf(schema, labels.answer);
  const fields = allFields.filter((field) => !isApprovedField(field));
  const isApproval = fields.length < allFields.length;

  function readAnswer(data: FormData): unknown {
    const values = fields.map((field, index) => readField(field, index, data, labels.invalidJson));
    if (!isObject(schema.properties)) return values[0];
    const answer = Object.fromEntries(fields.map(({ key }, index) => [key, values[index]]));
    return defined(isApproval ? { ...answer, approved: true } : answer);
  }

  async function submit(event: SubmitEvent): Promise<void> {
    event.preventDefault();
    const form = event.target as HTMLFormElement;
    const alert = form.querySelector('[role=alert]')!;
    try {
      const answer = readAnswer(new FormData(form));
      const { error } = await validate(schema, answer);
      alert.textContent = error ?? '';
      if (error === undefined) resolve(answer);
    } catch (error) {
      alert.textContent = messageOf(error);
    }
  }

  // A server that described the answer expects a refusal in that shape. Any other expects a cancellation.
  const decline = (): void => (interrupt.responseSchema ? resolve({ approved: false }) : cancel());

  return html`<form @submit=${submit} @keydown=${ignoreImeEnter}>
    ${fields.map(renderField)}
    <p role="alert"></p>
    <div class="choices">
      <button class="button primary">${isApproval ? labels.approve : labels.submit}</button>
      ${isApproval ? textButton(labels.decline, decline) : textButton(labels.cancel, () => cancel())}
    </div>
  </form>`;
}
