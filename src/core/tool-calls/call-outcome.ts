import type { ToolMessage } from '../../protocol/types.js';
import { deepEqual } from '../../util/json.js';
import type { ToolCallError } from '../props.js';
import type { CallPermission } from './approval.js';
import type { CallControl } from './call-machine.js';
import { CLOSED } from './cancellations.js';
import { editedArgumentsOf, withEditNote, withoutEditNote } from './edit-note.js';
import { errorOf, keepError } from './results.js';

const ERROR_EVENTS = { failed: 'fail', cancelled: 'cancel' } as const;

/** The result of one call: who made it, whether it is a success, and which result may replace which. */
export class CallOutcome {
  #result?: ToolMessage;
  #shownResult?: ToolMessage;
  #provisionalResult?: ToolMessage;
  #error?: ToolCallError;
  #hasOwnResult = false;
  #hasBrowserResult = false;

  constructor(
    private readonly call: CallControl,
    private readonly permission: CallPermission,
  ) {}

  get result(): ToolMessage | undefined {
    return this.#result;
  }

  /** The result as a card shows it, which is without the note that tells the model of edited arguments. */
  get shownResult(): ToolMessage | undefined {
    return this.#shownResult;
  }

  /** What a request gives as the result while the server may still send the real one. */
  get provisionalResult(): ToolMessage | undefined {
    return this.#provisionalResult;
  }

  /** The failure or the cancellation that the result reports. */
  get error(): ToolCallError | undefined {
    return this.#error;
  }

  /** True if this page made the result, and false if the result came from the server or from storage. */
  get hasOwnResult(): boolean {
    return this.#hasOwnResult;
  }

  /** True if a browser made the result, in this page or in another. */
  get hasBrowserResult(): boolean {
    return this.#hasBrowserResult;
  }

  /** Takes a result that this page made. It never replaces another. */
  setOwnResult(result: ToolMessage): void {
    if (this.#result) return;
    const { permission } = this;
    this.#hasOwnResult = true;
    this.#hasBrowserResult = true;
    if (this.call.state() === 'starting') permission.forgetStart();
    const usedArguments = permission.started ? permission.approval?.args : undefined;
    this.#finish(usedArguments ? withEditNote(result, usedArguments) : result);
  }

  /** Takes a result from the server or from storage. It replaces any other. */
  setResult(result: ToolMessage): void {
    if (deepEqual(this.#result, result)) return;
    // A server that repeats the request's history has not answered yet.
    if (this.#provisionalResult?.content === result.content) return;
    this.#hasOwnResult = false;
    this.#hasBrowserResult &&= deepEqual(this.#result?.content, result.content);
    this.#finish(keepError(this.#result, result));
  }

  /** Takes the result of another copy of the call. Unlike a server's, it may equal the provisional one. */
  loadResult(result: ToolMessage): void {
    this.#provisionalResult = undefined;
    this.setResult(result);
  }

  setProvisionalResult(result: ToolMessage | undefined): void {
    if (this.#result || deepEqual(this.#provisionalResult, result)) return;
    this.#provisionalResult = result;
    this.call.refresh();
  }

  /** Makes a provisional result final, because the server's run has ended without a result of its own. */
  commitProvisionalResult(): void {
    if (this.#provisionalResult) this.setOwnResult(this.#provisionalResult);
  }

  /** Notes that the result, which came from storage or from a replay, was first made by a browser. */
  markBrowserResult(): void {
    if (!this.#result || this.#hasBrowserResult) return;
    this.#hasBrowserResult = true;
    this.#finish(this.#result);
  }

  /** Takes back a person's refusal, because another device had already started the handler. */
  withdrawRefusal(): void {
    if (this.#error?.reason !== 'declined') return;
    this.clear();
    this.call.transition('withdraw');
  }

  /** Forgets the result. The caller moves the call to a state that has none. */
  clear(): void {
    this.#result = undefined;
    this.#shownResult = undefined;
    this.#provisionalResult = undefined;
    this.#error = undefined;
    this.#hasOwnResult = false;
    this.#hasBrowserResult = false;
  }

  #finish(result: ToolMessage): void {
    const { permission } = this;
    const edited = permission.approval?.args ?? editedArgumentsOf(result);
    permission.useEditedArguments(edited);
    const error = errorOf(result, this.#hasBrowserResult);
    // A handler that was cancelled for no reason of the person's may well have done its work.
    // Leaving its thread aborts it, just as Stop does.
    if (permission.started && error?.kind === 'cancelled' && error.message !== CLOSED)
      error.reason ??= 'unknown-outcome';

    this.#result = result;
    this.#shownResult = edited ? withoutEditNote(result, edited) : result;
    this.#provisionalResult = undefined;
    this.#error = error;
    this.call.transition(error ? ERROR_EVENTS[error.kind] : 'succeed');
  }
}
