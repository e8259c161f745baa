import { describeProblem, type ProblemLabels } from '../locales/problems.js';
import type { ErrorCode, Problem } from '../protocol/problems.js';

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
export class NoticeList {
  readonly #onChange: () => void;
  #messages: readonly string[] = [];
  /** The refusals of files since the last message was sent. */
  readonly #refusals = new Set<string>();

  constructor(onChange: () => void) {
    this.#onChange = onChange;
  }

  get messages(): readonly string[] {
    return this.#messages;
  }

  /** Shows an error, unless another part of the chat does. `runFailure` is shown at the end of the transcript. */
  addProblem(
    problem: Problem,
    runFailure: Problem | undefined,
    labels: ProblemLabels & { loadFailed: string },
  ): void {
    const { code, message } = problem;
    // The person did not ask for suggestions, so only the page is told that there are none.
    if (code === 'suggestions-failed') return;
    const text = describeProblem(problem, labels);
    if (code === 'attachment-refused') this.#refusals.add(text);
    const hasOwnNotice = message === runFailure?.message || message === labels.loadFailed;
    if (!hasOwnNotice && !SHOWN_ELSEWHERE.includes(code)) this.add(text);
  }

  add(message: string): void {
    if (this.#messages.includes(message)) return;
    this.#messages = [...this.#messages, message];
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
    if (!this.#messages.length) return;
    this.#messages = [];
    this.#onChange();
  }
}
