import { html, nothing, type TemplateResult } from 'lit';
import { describeProblem } from '../../locales/problems.js';
import type { ErrorCode, Problem } from '../../protocol/problems.js';
import type { ChatLabels } from '../labels.js';
import { iconButton } from '../shared/buttons.js';
import { icon, icons } from '../shared/icons.js';

/** A card shows these errors, or the line that says that the thread is not being saved. */
const SHOWN_ELSEWHERE: ErrorCode[] = [
  'invalid-arguments',
  'handler-failed',
  'renderer-failed',
  'json-too-deep',
  'generative-ui-failed',
  'storage-failed',
];

/** The errors that did not end a run. They stay above the composer until they are dismissed. */
export class Notices {
  readonly #onChange: () => void;
  readonly #messages = new Set<string>();
  /** The refusals of files since the last message was sent. */
  readonly #refusals = new Set<string>();

  constructor(onChange: () => void) {
    this.#onChange = onChange;
  }

  /** Shows an error, unless another part of the chat does. `runFailure` is shown at the end of the transcript. */
  addProblem(problem: Problem, runFailure: Problem | undefined, labels: ChatLabels): void {
    const { code, message } = problem;
    const text = describeProblem(problem, labels);
    if (code === 'attachment-refused') this.#refusals.add(text);
    // Nobody asked for suggestions, so only the page is told that there are none.
    if (code === 'suggestions-failed') return;
    const hasOwnNotice = message === runFailure?.message || message === labels.loadFailed;
    if (!hasOwnNotice && !SHOWN_ELSEWHERE.includes(code)) this.add(text);
  }

  add(message: string): void {
    this.#messages.add(message);
    this.#onChange();
  }

  /** A refusal stays through one message, because the person may have sent it before seeing that a file is missing. */
  clearOnSubmit(): void {
    const kept = [...this.#refusals];
    this.clear();
    for (const message of kept) this.add(message);
  }

  clear(): void {
    this.#refusals.clear();
    if (!this.#messages.size) return;
    this.#messages.clear();
    this.#onChange();
  }

  render(labels: ChatLabels): unknown {
    if (!this.#messages.size) return nothing;
    const lines = [...this.#messages].map((message) => html`<span dir="auto">${message}</span>`);
    return html`<div class="notice error" part="notice">
      ${icon(icons.warning)}
      <p role="alert">${lines}</p>
      ${iconButton(icons.close, labels.dismiss, () => this.clear())}
    </div>`;
  }
}

export const notSavingNotice = ({ deleted }: { deleted: boolean }, labels: ChatLabels): TemplateResult =>
  html`<small part="notice" role="alert">${deleted ? labels.threadDeleted : labels.notSaving}</small>`;
