import type { ToolMessage, WireToolCall } from '../../protocol/types.js';
import { deepEqual, defined, type JsonObject, reuseUnchanged } from '../../util/json.js';
import type { MessageContent, ToolCallError } from '../props.js';
import type { Checked, Schema } from '../schema/types.js';
import { BaseEntry, type BaseEntryData, type Envelope } from '../transcript/base-entry.js';
import { type Parsed, TOO_DEEP } from './arguments.js';
import { CallArguments } from './call-arguments.js';
import { type CallEvent, type CallState, nextCallState } from './call-machine.js';
import { cancellationResult, errorOf, failureResult, keepError, NOT_RUN, successResult } from './results.js';

/** A call's own `metadata` and `encryptedValue`, which go back to the server as they came. */
export type CallExtras = Pick<WireToolCall, 'metadata' | 'encryptedValue'>;

export interface CallData extends BaseEntryData {
  kind: 'call';
  id: string;
  name: string;
  arguments: string;
  extras?: CallExtras;
  result?: ToolMessage;
  browserResult?: boolean;
  streaming: boolean;
  /** It waits for a person's answer. */
  question: boolean;
  /** Its handler was started, or a person answered it. */
  handled?: boolean;
}

/** The events by which the run loop says what is to become of a call. The other events have methods of their own. */
export type CallDecision = Extract<
  CallEvent,
  'ask' | 'queue' | 'run' | 'interrupt' | 'leaveUnanswered' | 'abandon'
>;

const ERROR_EVENTS = { failed: 'fail', cancelled: 'cancel' } as const;

/** One tool call. Every change of its state goes through `#transition`, by the table in `call-machine.ts`. */
export class ToolCall extends BaseEntry {
  readonly kind = 'call';
  #name: string;
  #state: CallState = 'pending';
  #arguments = new CallArguments();
  #extras?: CallExtras;
  #progress: unknown;
  #heldAnswer = '';
  #result?: ToolMessage;
  #resultError?: ToolCallError;
  #hasOwnResult = false;
  #hasBrowserResult = false;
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
    return this.#result;
  }

  /** True if this page made the result, and false if the result came from the server or from storage. */
  get hasOwnResult(): boolean {
    return this.#hasOwnResult;
  }

  /** True if a browser made the result, in this page or in another. */
  get hasBrowserResult(): boolean {
    return this.#hasBrowserResult;
  }

  /** Why the call did not succeed, as far as that is known. */
  get error(): ToolCallError | undefined {
    if (this.#state === 'abandoned') return { kind: 'cancelled', message: NOT_RUN };
    if (this.#resultError || this.#state === 'streaming') return this.#resultError;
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

  /** The complete arguments as a schema sees them. */
  check(schema: Schema | undefined): Checked | Promise<Checked> {
    return this.#arguments.check(schema, () => this.notify('update'));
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
    if (this.#result || progress === this.#progress) return;
    this.#progress = progress;
    this.notify('update');
  }

  setRestored(restored: boolean): void {
    this.#restored = restored;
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

  /** Makes a held answer the result. Returns whether there was one. */
  commitAnswer(): boolean {
    if (this.#state !== 'answered') return false;
    this.#handled = true;
    this.complete(this.#heldAnswer);
    return true;
  }

  complete(content: MessageContent): void {
    this.#setOwnResult(successResult(this.id, content));
  }

  fail(message: string): void {
    this.#setOwnResult(failureResult(this.id, message));
  }

  cancel(message: string, content?: string): void {
    this.#setOwnResult(cancellationResult(this.id, message, content));
  }

  /** Takes a result from the server or from storage. It replaces any other. */
  setResult(result: ToolMessage): void {
    if (deepEqual(this.#result, result)) return;
    this.#hasOwnResult = false;
    this.#hasBrowserResult &&= deepEqual(this.#result?.content, result.content);
    this.#finish(keepError(this.#result, result));
  }

  /** Notes that the result, which came from storage or from a replay, was first made by a browser. */
  markBrowserResult(): void {
    if (!this.#result || this.#hasBrowserResult) return;
    this.#hasBrowserResult = true;
    this.#finish(this.#result);
  }

  /** Tells the listeners that the card may look different, although the call has not changed. */
  refresh(): void {
    this.notify('update');
  }

  toData(): CallData {
    const { kind, id, name, extras, result } = this;
    const progress = { streaming: this.#state === 'streaming', question: this.asked };
    return defined({
      kind,
      ...this.baseData,
      id,
      name,
      arguments: this.arguments,
      extras,
      result,
      browserResult: this.#hasBrowserResult || undefined,
      handled: this.#handled || undefined,
      ...progress,
    });
  }

  /** Catches up with another copy of the call. A result is never taken away. */
  load(data: CallData): void {
    this.loadBaseData(data);
    this.#handled ||= !!data.handled;
    this.rename(data.name);
    this.updateExtras(data.extras ?? {});
    if (data.streaming) {
      const continues = this.#state === 'streaming' && data.arguments.startsWith(this.arguments);
      if (!continues) this.startArguments();
      this.appendArguments(data.arguments.slice(this.arguments.length));
    } else {
      this.replaceArguments(data.arguments);
      this.endArguments();
    }
    if (data.question) this.decide('ask');
    if (data.result) this.setResult(data.result);
    if (data.browserResult) this.markBrowserResult();
  }

  /** A result that the browser makes never replaces another. */
  #setOwnResult(result: ToolMessage): void {
    if (this.#result) return;
    this.#hasOwnResult = true;
    this.#hasBrowserResult = true;
    this.#finish(result);
  }

  #finish(result: ToolMessage): void {
    this.#result = result;
    this.#resultError = errorOf(result, this.#hasBrowserResult);
    this.#transition(this.#resultError ? ERROR_EVENTS[this.#resultError.kind] : 'succeed');
  }

  #transition(event: CallEvent): boolean {
    const state = nextCallState(this.#state, event);
    if (!state) return false;
    this.#state = state;
    if (state === 'running') this.#handled = true;
    if (state !== 'streaming') this.#arguments.endStream();
    this.notify('update');
    return true;
  }
}
