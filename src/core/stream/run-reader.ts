import { nonEmpty, toText } from '../../util/json.js';
import type { Problem, Warn } from '../../protocol/problems.js';
import type { AgentEvent, Interrupt, Message } from '../../protocol/types.js';
import { callReading } from '../on-demand.js';
import { InterruptEntry, LEGACY_INTERRUPT } from '../thread/entries.js';
import { mergeInput, mergeSnapshot } from '../thread/merge.js';
import type { ToolCall } from '../thread/tool-call.js';
import type { CallReader } from './call-reader.js';
import type { RunContext } from './context.js';
import { DataReader } from './data-reader.js';
import { readInterrupts, readLegacyInterrupt } from './read-interrupts.js';
import { objectOr, readMessages } from './read-messages.js';
import { TextReader } from './text-reader.js';

/** How a run ended. One that stopped for interrupts has finished well. */
export type Ending = { type: 'finished' | 'cancelled' } | { type: 'failed'; problem: Problem };

/** Events that hosts may listen for, but that change nothing in a thread. */
const INERT = /^(STEP_(STARTED|FINISHED)|REASONING_(START|END)|SUBAGENT_(STARTED|FINISHED|ERROR)|RAW)$/;

/** Reads one run into the thread: it hands each event to the reader of its kind, and notes the ending. */
export class RunReader implements RunContext {
  ending?: Ending;
  cards = 0;
  readonly warn: Warn;
  readonly #text = new TextReader(this, 'assistant');
  readonly #reasoning = new TextReader(this, 'reasoning');
  readonly #data = new DataReader(this);
  #callReader?: CallReader;
  #legacyInterrupt?: Interrupt;
  #invented = 0;

  constructor(
    readonly thread: RunContext['thread'],
    readonly scope: RunContext['scope'],
    readonly replay: boolean,
    public runId: string,
    warn: Warn,
    private readonly onCallComplete: (call: ToolCall) => void,
  ) {
    const warned = new Set<string>();
    this.warn = (code, message) => {
      if (!warned.has(code)) warn(code, message);
      warned.add(code);
    };
  }

  /** Its code is loaded ahead of any event that mentions a call. */
  get #calls(): CallReader {
    return (this.#callReader ??= new callReading.value!.CallReader(this, this.onCallComplete));
  }

  inventId(event: AgentEvent): string {
    if (!event.legacy) this.warn('missing-id', `${event.type} came without an id, and was given one.`);
    let id: string;
    do id = `${this.runId}-${++this.#invented}`;
    while (!this.replay && (this.thread.partsOf(id).length || this.thread.call(id)));
    return id;
  }

  take(event: AgentEvent): void {
    switch (event.type) {
      case 'TEXT_MESSAGE_START':
        return void this.#text.start(event);
      case 'TEXT_MESSAGE_CONTENT':
        return this.#text.content(event);
      case 'TEXT_MESSAGE_END':
        return this.#text.end(event);
      case 'REASONING_MESSAGE_START':
        return void this.#reasoning.start(event);
      case 'REASONING_MESSAGE_CONTENT':
        return this.#reasoning.content(event);
      case 'REASONING_MESSAGE_END':
        return this.#reasoning.end(event);
      case 'REASONING_ENCRYPTED_VALUE':
        return this.#data.encryptedValue(event);
      case 'TOOL_CALL_START':
        return this.#calls.start(event);
      case 'TOOL_CALL_ARGS':
        return this.#calls.arguments(event);
      case 'TOOL_CALL_END':
        return this.#calls.end(event);
      case 'TOOL_CALL_RESULT':
        return this.#calls.result(event);
      case 'STATE_SNAPSHOT':
        return this.#data.stateSnapshot(event.snapshot);
      case 'STATE_DELTA':
        return this.#data.stateDelta(event);
      case 'ACTIVITY_SNAPSHOT':
        return this.#data.activitySnapshot(event);
      case 'ACTIVITY_DELTA':
        return this.#data.activityDelta(event);
      case 'MESSAGES_SNAPSHOT':
        if (!Array.isArray(event.messages))
          return this.warn('malformed-event', 'MESSAGES_SNAPSHOT has no messages.');
        mergeSnapshot(this.thread, this.#read(event.messages), this.#calls, event.metadata);
        return this.#calls.adoptOrphans();
      case 'CUSTOM':
        // One answer fits in a resume. LangGraph asks any other questions again after it.
        if (event.name === LEGACY_INTERRUPT)
          this.#legacyInterrupt ??= readLegacyInterrupt(this.runId, event.value);
        return;
      case 'RUN_STARTED':
        return this.#started(event);
      case 'RUN_FINISHED':
        return this.#finished(event);
      case 'RUN_ERROR': {
        const message = toText(event.message) || 'The agent failed without saying why.';
        this.ending = { type: 'failed', problem: { code: 'run-failed', message, cause: event } };
        return;
      }
      default:
        if (!INERT.test(event.type))
          this.warn('unknown-event', `The event ${event.type} is not known, and was skipped.`);
    }
  }

  /** Ends the messages that are still open, and after a good ending the arguments too. */
  close(): void {
    const cutOff = this.ending?.type !== 'finished';
    this.#text.close(cutOff);
    this.#reasoning.close(cutOff);
    this.#data.close();
    if (!cutOff) this.#callReader?.close();
  }

  /** To be called when a replay has ended. */
  dropSuperseded(): void {
    this.#text.dropSuperseded();
    this.#reasoning.dropSuperseded();
  }

  #read(messages: unknown[]): Message[] {
    return readMessages(messages, (reason) => this.warn('malformed-message', `${reason} It was skipped.`));
  }

  #started({ protocolVersion, input }: AgentEvent): void {
    if (parseFloat(nonEmpty(protocolVersion) ?? '') > 1) {
      this.warn(
        'newer-protocol',
        `The agent speaks AG-UI ${protocolVersion}. What is new since 1.0 is skipped.`,
      );
    }
    // A user's messages and the browser's results are replayed nowhere but here.
    const { messages, state } = objectOr(input) ?? {};
    if (Array.isArray(messages)) mergeInput(this.thread, this.#read(messages), () => this.#calls);
    if (this.replay && state) this.#data.stateSnapshot(state);
  }

  #finished(event: AgentEvent): void {
    if (this.ending) return;
    const outcome = objectOr(event.outcome) ?? { type: event.outcome };
    this.ending = { type: outcome.type === 'cancelled' ? 'cancelled' : 'finished' };
    if (outcome.type === 'cancelled') return;

    // A server that sends both forms means the same question.
    const interrupts = readInterrupts(outcome.type === 'interrupt' && outcome.interrupts);
    if (!interrupts.length && this.#legacyInterrupt) interrupts.push(this.#legacyInterrupt);
    const { thread } = this;
    for (const interrupt of interrupts) {
      if (interrupt.toolCallId)
        interrupt.toolCallId = this.#callReader?.find(interrupt.toolCallId)?.id ?? interrupt.toolCallId;
      const envelope = { id: `interrupt:${interrupt.id}`, role: 'interrupt' as const };
      const stored = thread.partsOf(envelope.id).find((entry) => thread.isAhead(entry));
      if (stored) thread.reach(stored);
      else thread.add(Object.assign(thread.create(InterruptEntry, envelope), { interrupt }));
    }
  }
}
