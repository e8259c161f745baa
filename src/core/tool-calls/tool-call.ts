import type { ToolMessage, WireToolCall } from '../../protocol/types.js';
import { type JsonObject, reuseUnchanged } from '../../util/json.js';
import type { MessageContent, ToolCallError } from '../props.js';
import type { Checked, Schema } from '../schema/types.js';
import { BaseEntry, type Envelope } from '../transcript/base-entry.js';
import { type CallApproval, CallPermission } from './approval.js';
import { type Parsed, TOO_DEEP } from './arguments.js';
import { CallArguments } from './call-arguments.js';
import { type CallData, type CallExtras, loadCallData, toCallData } from './call-data.js';
import {
  type CallControl,
  type CallDecision,
  type CallEvent,
  type CallState,
  nextCallState,
} from './call-machine.js';
import { CallOutcome } from './call-outcome.js';
import { cancellationError } from './cancellations.js';
import { cancellationResult, failureResult, NOT_RUN, successResult } from './results.js';

/**
 * One tool call. Its approval is in `permission`, and its result in `outcome`. Every change of its state goes
 * through `#transition`, by the table in `call-machine.ts`.
 */
export class ToolCall extends BaseEntry {
  readonly kind = 'call';
  readonly permission: CallPermission;
  readonly outcome: CallOutcome;
  #name: string;
  #state: CallState = 'pending';
  #arguments = new CallArguments();
  #extras?: CallExtras;
  #progress: unknown;
  #heldAnswer?: string;
  #restored = false;
  #handled = false;

  constructor(
    key: string,
    envelope: Envelope,
    readonly id: string,
    name: string,
  ) {
    super(key, envelope);
    this.#name = name;
    const control: CallControl = {
      state: () => this.#state,
      transition: (event) => this.#transition(event),
      refresh: () => this.refresh(),
    };
    this.permission = new CallPermission(control);
    this.outcome = new CallOutcome(control, this.permission);
  }

  get name(): string {
    return this.#name;
  }

  get state(): CallState {
    return this.#state;
  }

  /** Whether it is a question that was put to a person, and has no result yet. */
  get asked(): boolean {
    return this.#state === 'asking' || this.#state === 'answered';
  }

  /** A person's answer, while it is held, and if the call ended before the answer could become its result. */
  get answer(): string | undefined {
    return this.#state === 'answered' || this.outcome.error ? this.#heldAnswer : undefined;
  }

  /** Whether it needs an approval, given or not, and its handler has not started. */
  get atApproval(): boolean {
    return this.#state === 'awaitingApproval' || this.#state === 'outdated' || this.#state === 'approved';
  }

  get approval(): CallApproval | undefined {
    return this.permission.approval;
  }

  /** True if it came from history and not from a run that this page asked for. No handler may run for it. */
  get restored(): boolean {
    return this.#restored;
  }

  /** True if its handler was started, or a person answered it. */
  get handled(): boolean {
    return this.#handled;
  }

  /** The JSON text of the arguments so far. */
  get arguments(): string {
    return this.#arguments.text;
  }

  get parsed(): Parsed {
    return this.#arguments.parsed;
  }

  get partial(): JsonObject | undefined {
    return this.#arguments.partial;
  }

  get tooDeep(): boolean {
    return this.#state !== 'streaming' && this.parsed.error === TOO_DEEP;
  }

  get extras(): CallExtras | undefined {
    return this.#extras;
  }

  /** The last preliminary result. It is not stored. */
  get progress(): unknown {
    return this.#progress;
  }

  get result(): ToolMessage | undefined {
    return this.outcome.result;
  }

  /** Why the call did not succeed, as far as that is known. */
  get error(): ToolCallError | undefined {
    if (this.#state === 'abandoned') return { kind: 'cancelled', message: NOT_RUN };
    // A server may answer a declined call with a result that looks like any other.
    if (this.approval?.status === 'refused' && this.outcome.error?.kind !== 'cancelled') {
      return cancellationError(this.approval.message ?? NOT_RUN);
    }
    if (this.outcome.error || this.#state === 'streaming') return this.outcome.error;
    const message = this.parsed.error;
    return message ? { kind: 'failed', message } : undefined;
  }

  get wire(): WireToolCall {
    const call = { name: this.#name, arguments: this.arguments };
    return { id: this.id, type: 'function', function: call, ...this.#extras };
  }

  hasArguments(text: string): boolean {
    return this.#arguments.equals(text);
  }

  /** The complete arguments as a schema sees them. A person's edit takes the place of the model's. */
  check(schema: Schema | undefined): Checked | Promise<Checked> {
    const args = this.permission.editedArguments ?? this.#arguments;
    return args.check(schema, () => this.refresh());
  }

  /** Begins the arguments afresh. */
  startArguments(): void {
    if (this.#state !== 'streaming' && !nextCallState(this.#state, 'startArguments')) return;
    this.#arguments = CallArguments.streaming(() => {
      if (this.#state === 'streaming') this.notify('delta');
    });
    this.#transition('startArguments');
  }

  appendArguments(delta: string): void {
    if (this.#state !== 'streaming') return;
    const readable = this.#arguments.append(delta);
    if (!readable) this.endArguments();
  }

  endArguments(): void {
    this.#transition('endArguments');
  }

  replaceArguments(text: string): void {
    if (text === this.arguments) return;
    this.#arguments = new CallArguments(text);
    if (!this.#transition('replaceArguments')) this.notify('update');
  }

  /** Under another name, the call may be someone else's to answer. */
  rename(name: string): void {
    if (name === this.#name) return;
    this.#name = name;
    if (!this.#transition('rename')) this.notify('update');
  }

  updateExtras(fields: CallExtras): void {
    if (!Object.keys(fields).length) return;
    const extras = reuseUnchanged(this.#extras, { ...this.#extras, ...fields });
    if (extras === this.#extras) return;
    this.#extras = extras;
    this.notify(this.#state === 'streaming' ? 'delta' : 'update');
  }

  setProgress(progress: unknown): void {
    if (this.result || progress === this.#progress) return;
    this.#progress = progress;
    this.notify('update');
  }

  setRestored(restored: boolean): void {
    this.#restored = restored;
  }

  markHandled(): void {
    this.#handled = true;
  }

  /** Returns whether the decision applied in the present state. */
  decide(decision: CallDecision): boolean {
    return this.#transition(decision);
  }

  /** Holds a person's answer. Returns whether it was the first. */
  holdAnswer(answer: string): boolean {
    if (this.#state === 'asking') this.#heldAnswer = answer;
    return this.#transition('answer');
  }

  /** Holds an answer that was stored first, in place of any that this page holds. */
  replaceAnswer(answer: string): void {
    if (this.holdAnswer(answer) || this.#state !== 'answered' || answer === this.#heldAnswer) return;
    this.#heldAnswer = answer;
    this.notify('update');
  }

  /** Keeps an answer that never became the result, so that the card can still show it. */
  keepUnsentAnswer(answer: string | undefined): void {
    this.#heldAnswer = answer;
  }

  /** Makes a held answer the result. Returns whether there was one. */
  commitAnswer(): boolean {
    if (this.#state !== 'answered') return false;
    this.#handled = true;
    const answer = this.#heldAnswer ?? '';
    this.#heldAnswer = undefined;
    this.complete(answer);
    return true;
  }

  complete(content: MessageContent): void {
    this.outcome.setOwnResult(successResult(this.id, content));
  }

  fail(message: string): void {
    this.outcome.setOwnResult(failureResult(this.id, message));
  }

  cancel(message: string, content?: string): void {
    this.outcome.setOwnResult(cancellationResult(this.id, message, content));
  }

  /** Takes a result from the server or from storage. It replaces any other. */
  setResult(result: ToolMessage): void {
    this.outcome.setResult(result);
  }

  /** Takes back what this page's answer to an interrupt did. Returns `false` if the call has gone too far for that. */
  undoAnswer(): boolean {
    const hasRun = !!this.permission.started && this.#state !== 'starting';
    if (hasRun || (this.result && this.#state !== 'cancelled')) return false;
    this.#handled = false;
    this.outcome.clear();
    this.permission.forgetStart();
    // Whatever is left to do is for the device that answered first.
    if (this.#transition('undoAnswer')) this.#restored = true;
    this.permission.setApproval(undefined);
    return true;
  }

  /** Tells the listeners that the card may look different, although the call has not changed. */
  refresh(): void {
    this.notify('update');
  }

  toData(): CallData {
    return toCallData(this, this.baseData);
  }

  /** Catches up with another copy of the call. No result is taken away, except a refusal that came too late. */
  load(data: CallData): void {
    if (data.started && !data.result) this.outcome.withdrawRefusal();
    this.loadBaseData(data);
    loadCallData(this, data);
  }

  #transition(event: CallEvent): boolean {
    const state = nextCallState(this.#state, event);
    if (!state) return false;
    this.#state = state;
    if (state === 'running' || this.outcome.error?.reason === 'declined') this.#handled = true;
    if (state === 'pending' || state === 'interrupted') this.#heldAnswer = undefined;
    this.permission.onTransition(event);
    if (state !== 'streaming') this.#arguments.endStream();
    this.notify('update');
    return true;
  }
}
