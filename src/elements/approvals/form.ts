import { html, nothing, type TemplateResult } from 'lit';
import { AsyncDirective, directive } from 'lit/async-directive.js';
import { createRef, ref } from 'lit/directives/ref.js';
import { entryOf, type FormEntry, listIn, withoutSecrets } from '../../core/forms/entries.js';
import type { Field } from '../../core/forms/fields.js';
import { type FormSpec, rootField, type SubmitValue } from '../../core/forms/questions.js';
import { type FormReading, readForm, ROOT_NAME } from '../../core/forms/read-form.js';
import { problemsInWords, reportInWords, WHOLE_FORM } from '../../display/form-errors.js';
import { readObject } from '../../protocol/read-fields.js';
import { type JsonObject, nonEmpty } from '../../util/json.js';
import type { ChatLabels } from '../labels.js';
import { isComposing } from '../shared/keys.js';
import { drawFields } from './controls.js';
import { readControls } from './read-controls.js';

/** What the buttons of a form can do. */
export interface FormActions {
  /** Checks the fields, and passes their value to `onValue`. That resolves to a validator's report, if it has one. */
  submit(onValue: SubmitValue): void;
  /** The value of the fields as they are, unchecked. */
  peek(): unknown;
  /** What was typed as the reason for declining. */
  reason(): string;
}

export interface FormOptions extends FormSpec {
  /** What `onSave` was last given, perhaps before a reload. */
  saved: unknown;
  onSave(typed: JsonObject): void;
  /** What Enter in a field submits to. Without it Enter does nothing, so that it cannot approve by accident. */
  onEnter?: SubmitValue;
  buttons(actions: FormActions): unknown;
  labels: ChatLabels;
}

const REASON_NAME = 'reason';
let formCount = 0;

function nextFormId(): string {
  formCount++;
  return `form${formCount}`;
}

/** In Safari, the Enter that ends an IME composition would also submit the form. */
function ignoreImeEnter(event: KeyboardEvent): void {
  if (event.key === 'Enter' && isComposing(event) && !event.isComposing) event.preventDefault();
}

function changeAt(
  entry: FormEntry,
  [index, ...rest]: number[],
  change: (rows: FormEntry[]) => FormEntry[],
): FormEntry {
  if (index === undefined) return change(listIn(entry));
  return listIn(entry).map((item, i) => (i === index ? changeAt(item, rest, change) : item));
}

/** A form for a JSON Schema. Its controls hold what is typed, and `onSave` gets a copy after every change. */
class FormDirective extends AsyncDirective {
  readonly #idPrefix = nextFormId();
  readonly #form = createRef<HTMLFormElement>();
  #options!: FormOptions;
  #field!: Field;
  #entry!: FormEntry;
  #errors = new Map<string, string>();

  render(options: FormOptions): TemplateResult {
    const isNew = !this.#options || options.schema !== this.#options.schema;
    this.#options = options;
    if (isNew) this.#begin();
    else this.#readControls();
    return this.#template();
  }

  #begin(): void {
    const { original, saved, labels } = this.#options;
    const field = rootField(this.#options, labels.answer);
    this.#field = field;
    this.#entry = (readObject(saved)?.entry as FormEntry | undefined) ?? entryOf(field, original);
    this.#errors = new Map();
  }

  #readControls(): void {
    const form = this.#form.value;
    if (form) this.#entry = readControls(this.#field, ROOT_NAME, form, this.#entry);
  }

  #read(): FormReading {
    this.#readControls();
    return readForm(this.#field, this.#entry, this.#options.original);
  }

  #reason(): string {
    return (new FormData(this.#form.value).get(REASON_NAME) as string | null) ?? '';
  }

  #redrawAndSave(): void {
    const { schema, original } = this.#options;
    const entry = schema && withoutSecrets(this.#field, this.#entry, entryOf(this.#field, original));
    this.setValue(this.#template());
    this.#options.onSave({ entry, reason: this.#reason() });
  }

  readonly #onInput = (event: Event): void => {
    this.#readControls();
    this.#errors.delete((event.target as HTMLInputElement).name);
    this.#redrawAndSave();
  };

  /** The focus goes to the list's last row, or to its button if it has none. */
  readonly #changeRows = (name: string, change: (rows: FormEntry[]) => FormEntry[]): void => {
    this.#readControls();
    this.#entry = changeAt(this.#entry, name.split('-').slice(1).map(Number), change);
    this.#errors = new Map();
    this.#redrawAndSave();
    const list = this.#form.value?.querySelector(`[name=${name}]`);
    const lastRow = [...(list?.querySelectorAll(':scope > .list-row') ?? [])].at(-1);
    (lastRow ?? list)?.querySelector<HTMLElement>('input, select, textarea, button')?.focus();
  };

  async #submit(onValue: SubmitValue): Promise<void> {
    const { labels, original } = this.#options;
    const reading = this.#read();
    this.#errors = problemsInWords(reading, labels);
    // The browser gives no value for a number or a date that is only half typed.
    for (const input of this.#form.value!.querySelectorAll('input')) {
      if (input.validity.badInput) this.#errors.set(input.name, labels.fieldInvalid);
    }
    const report = this.#errors.size ? undefined : await onValue(reading.value);
    if (report !== undefined) this.#errors = reportInWords(report, reading, labels, original !== undefined);
    if (!this.isConnected) return;
    this.setValue(this.#template());
    const firstInvalid = this.#form.value?.querySelector('[role=alert]')?.parentElement;
    firstInvalid?.querySelector<HTMLElement>('input, select, textarea, button')?.focus();
  }

  readonly #onSubmit = (event: SubmitEvent): void => {
    event.preventDefault();
    const { onEnter } = this.#options;
    if (onEnter) void this.#submit(onEnter);
  };

  readonly #actions: FormActions = {
    submit: (onValue) => void this.#submit(onValue),
    peek: () => this.#read().value,
    reason: () => this.#reason(),
  };

  #template(): TemplateResult {
    const { labels, hasReason, saved, buttons } = this.#options;
    const context = { labels, idPrefix: this.#idPrefix, errors: this.#errors, changeRows: this.#changeRows };
    const formError = this.#errors.get(WHOLE_FORM);
    const reason = html`<input
      name=${REASON_NAME}
      dir="auto"
      autocomplete="off"
      aria-label=${labels.declineReason}
      placeholder=${labels.declineReason}
      value=${nonEmpty(readObject(saved)?.reason) ?? ''}
    />`;
    return html`<form
      novalidate
      ${ref(this.#form)}
      @input=${this.#onInput}
      @submit=${this.#onSubmit}
      @keydown=${ignoreImeEnter}
    >
      ${drawFields(this.#field, this.#entry, ROOT_NAME, context)}
      ${formError ? html`<small role="alert">${formError}</small>` : nothing} ${hasReason ? reason : nothing}
      <div class="choices">${buttons(this.#actions)}</div>
    </form>`;
  }
}

export const schemaForm = directive(FormDirective);
