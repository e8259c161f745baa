import type { ToolMessage, WireToolCall } from '../../protocol/types.js';
import { newId } from '../../util/ids.js';
import { deepEqual, defined, type JsonObject, reuseUnchanged } from '../../util/json.js';
import type { MessageContent, ToolCallError } from '../props.js';
import type { Checked, Schema } from '../schema/types.js';
import { BaseEntry, type BaseEntryData, type Envelope } from '../transcript/base-entry.js';
import {
  type ApprovalDecision,
  type CallApproval,
  editedArgumentsOf,
  withEditNote,
  withoutEditNote,
} from './approval.js';
import { type Parsed, TOO_DEEP } from './arguments.js';
import { CallArguments } from './call-arguments.js';
import { type CallEvent, type CallState, nextCallState } from './call-machine.js';
import { cancellationError } from './cancellations.js';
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
  /** A person's answer that has not become the result. */
  answer?: string;
  approval?: CallApproval;
  /** Its handler was started. The value tells that start from one in any other page. */
  started?: string;
  provisionalResult?: ToolMessage;
}

/** The events by which the run loop says what is to become of a call. The other events have methods of their own. */
export type CallDecision = Extract<
  CallEvent,
  | 'ask'
  | 'queue'
  | 'start'
  | 'postpone'
  | 'run'
  | 'interrupt'
  | 'defer'
  | 'resume'
  | 'leaveUnanswered'
  | 'abandon'
>;

const OPEN_APPROVAL: CallApproval = { status: 'open' };
const APPROVAL_EVENTS = { open: 'askApproval', approved: 'approve', granted: 'approve' } as const;
const ERROR_EVENTS = { failed: 'fail', cancelled: 'cancel' } as const;

/** One tool call. Every change of its state goes through `#transition`, by the table in `call-machine.ts`. */
export class ToolCall extends BaseEntry {
  readonly kind = 'call';
  #name: string;
  #state: CallState = 'pending';
  #arguments = new CallArguments();
  #extras?: CallExtras;
  #progress: unknown;
  #heldAnswer?: string;
  #heldDecision?: ApprovalDecision;
  #approval?: CallApproval;
  #editedArguments?: CallArguments;
  #started?: string;
  #provisionalResult?: ToolMessage;
  #shownResult?: ToolMessage;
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

  /** A person's answer, while it is held, and if the call ended before the answer could become its result. */
  get answer(): string | undefined {
    return this.#state === 'answered' || this.#resultError ? this.#heldAnswer : undefined;
  }

  /** Whether it has met the need for an approval, and its handler has not started. */
  get atApproval(): boolean {
    return this.#state === 'awaitingApproval' || this.#state === 'outdated' || this.#state === 'approved';
  }

  get approval(): CallApproval | undefined {
    return this.#approval;
  }

  get hasHeldDecision(): boolean {
    return !!this.#heldDecision;
  }

  /** Tells the start of its handler from one in any other page. It is absent if no page has started the handler. */
  get started(): string | undefined {
    return this.#started;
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

  /** The result as a card shows it, which is without the note that tells the model of edited arguments. */
  get shownResult(): ToolMessage | undefined {
    return this.#shownResult;
  }

  /** What a request gives as the result while the server may still send the real one. */
  get provisionalResult(): ToolMessage | undefined {
    return this.#provisionalResult;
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
    // A server may answer a declined call with a result that looks like any other.
    if (this.#approval?.status === 'refused' && this.#resultError?.kind !== 'cancelled') {
      return cancellationError(this.#approval.message ?? NOT_RUN);
    }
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

  /** The complete arguments as a schema sees them. A person's edit takes the place of the model's. */
  check(schema: Schema | undefined): Checked | Promise<Checked> {
    return (this.#editedArguments ?? this.#arguments).check(schema, () => this.notify('update'));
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
    const answer = this.#heldAnswer ?? '';
    this.#heldAnswer = undefined;
    this.complete(answer);
    return true;
  }

  /** Keeps a person's decision until the run loop has made sure that no other tab gave one. */
  holdDecision(decision: ApprovalDecision): void {
    this.#heldDecision ??= decision;
  }

  /** Returns the decision that was being held, and forgets it. */
  takeHeldDecision(): ApprovalDecision | undefined {
    const decision = this.#heldDecision;
    this.#heldDecision = undefined;
    return decision;
  }

  /** Opens, gives or refuses the approval. The first two are ignored once the call has gone past them. */
  setApproval(approval: CallApproval | undefined): void {
    const status = approval?.status;
    const event = status && status !== 'refused' ? APPROVAL_EVENTS[status] : undefined;
    if (event && !nextCallState(this.#state, event)) return;
    this.#keepApproval(approval);
    if (event) this.#transition(event);
    else this.notify('update');
  }

  /** Asks again for an approval that was given, but no longer counts. */
  reopenApproval(): void {
    if (this.#state !== 'approved') return;
    this.#keepApproval({ status: 'open', message: this.#approval?.message });
    this.#transition('reopen');
  }

  setProvisionalResult(result: ToolMessage | undefined): void {
    if (this.#result || deepEqual(this.#provisionalResult, result)) return;
    this.#provisionalResult = result;
    this.notify('update');
  }

  /** The server has had its say and sent no result, so a provisional one stands. */
  commitProvisionalResult(): void {
    if (this.#provisionalResult) this.#setOwnResult(this.#provisionalResult);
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
    // A server that repeats the request's history has not answered yet.
    if (this.#provisionalResult?.content === result.content) return;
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
      answer: this.answer,
      approval: this.#state === 'outdated' ? OPEN_APPROVAL : this.#approval,
      started: this.#started,
      provisionalResult: this.#provisionalResult,
    });
  }

  /** Catches up with another copy of the call. No result is taken away, except a refusal that came too late. */
  load(data: CallData): void {
    if (data.started && !data.result) this.#withdrawRefusal();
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
    if (data.answer !== undefined) this.#loadAnswer(data.answer);
    this.#loadApproval(data);
    if (data.result) {
      this.#heldAnswer = data.answer;
      this.#provisionalResult = undefined;
      this.setResult(data.result);
    } else {
      this.setProvisionalResult(data.provisionalResult);
    }
    if (data.browserResult) this.markBrowserResult();
  }

  #withdrawRefusal(): void {
    if (this.#resultError?.reason !== 'declined') return;
    this.#result = undefined;
    this.#shownResult = undefined;
    this.#resultError = undefined;
    this.#transition('withdraw');
  }

  /** An answer that was stored first takes the place of one that this page holds. */
  #loadAnswer(answer: string): void {
    if (this.holdAnswer(answer) || this.#state !== 'answered' || answer === this.#heldAnswer) return;
    this.#heldAnswer = answer;
    this.notify('update');
  }

  #loadApproval({ approval, started, result }: CallData): void {
    const isOver = !!(started ?? result);
    if (isOver && this.#state !== 'running') {
      this.#keepApproval(approval ?? this.#approval);
    } else if (!deepEqual(approval, this.#approval) && (approval ?? this.#approval?.status === 'refused')) {
      // Loading never starts a handler, so an approval that another page gave does not count as this one's.
      if (this.#state !== 'approved') this.#restored = true;
      this.setApproval(approval);
    }
    if (!started || started === this.#started || this.#state === 'running') return;
    this.#started = started;
    this.#handled = true;
    this.#transition('runElsewhere');
  }

  #keepApproval(approval: CallApproval | undefined): void {
    this.#approval = reuseUnchanged(this.#approval, approval && defined(approval));
    this.#useArguments(approval?.args);
  }

  #useArguments(edited: JsonObject | undefined): void {
    const text = JSON.stringify(edited);
    if (text !== this.#editedArguments?.text) this.#editedArguments = edited && new CallArguments(text);
  }

  /** A result that the browser makes never replaces another. */
  #setOwnResult(result: ToolMessage): void {
    if (this.#result) return;
    this.#hasOwnResult = true;
    this.#hasBrowserResult = true;
    if (this.#state === 'starting') this.#started = undefined;
    const edited = this.#started ? this.#approval?.args : undefined;
    this.#finish(edited ? withEditNote(result, edited) : result);
  }

  #finish(result: ToolMessage): void {
    const edited = this.#approval?.args ?? editedArgumentsOf(result);
    this.#useArguments(edited);
    this.#result = result;
    this.#shownResult = edited ? withoutEditNote(result, edited) : result;
    this.#provisionalResult = undefined;
    this.#resultError = errorOf(result, this.#hasBrowserResult);
    // A handler that was cancelled for no reason of the person's may well have done its work.
    if (this.#started && this.#resultError?.kind === 'cancelled')
      this.#resultError.reason ??= 'unknown-outcome';
    this.#transition(this.#resultError ? ERROR_EVENTS[this.#resultError.kind] : 'succeed');
  }

  #transition(event: CallEvent): boolean {
    const state = nextCallState(this.#state, event);
    if (!state) return false;
    this.#state = state;
    if (state === 'running' || this.#resultError?.reason === 'declined') this.#handled = true;
    if (event === 'start') this.#started = newId();
    if (event === 'postpone') this.#started = undefined;
    if (state === 'pending' || state === 'interrupted') this.#heldAnswer = undefined;
    if (state === 'outdated') this.#heldDecision = undefined;
    if (state === 'outdated' || (state === 'abandoned' && this.#approval?.status !== 'refused')) {
      this.#keepApproval(undefined);
    }
    if (state !== 'streaming') this.#arguments.endStream();
    this.notify('update');
    return true;
  }
}
