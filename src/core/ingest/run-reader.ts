import type { Problem } from '../../protocol/problems.js';
import { readObject } from '../../protocol/read-fields.js';
import type { AgentEvent, Interrupt, Message } from '../../protocol/types.js';
import { type JsonObject, nonEmpty, toText } from '../../util/json.js';
import { readBranchNote } from '../dialects/branch-note.js';
import { readLegacyInterrupt } from '../dialects/langgraph.js';
import { delegateInterrupts } from '../interrupts/answers.js';
import type { MessageContent } from '../props.js';
import { removeAll } from '../threads/cut-off.js';
import type { SubagentDetails } from '../transcript/subagent-entry.js';
import type { TextEntry } from '../transcript/text-entry.js';
import { CallReader } from './call-reader.js';
import { DataReader } from './data-reader.js';
import { mergeInput, mergeSnapshot } from './merge-messages.js';
import type { ReadContext } from './read-context.js';
import { applyExtension } from './read-extensions.js';
import { readInterrupts } from './read-interrupts.js';
import { readMessages } from './read-messages.js';
import { StatePredictor } from './state-predictor.js';
import { TextReader } from './text-reader.js';
import { WorkReader } from './work-reader.js';

/** How a run ended. One that stopped to ask interrupts has `finished`. */
export type Ending = { type: 'finished' | 'cancelled' } | { type: 'failed'; problem: Problem };

/** Events that hosts may listen for, but that change nothing in a thread. */
const IGNORED = /^(REASONING_(START|END)|RAW)$/;

/** Reads one run into the thread. It hands each event to the reader of its kind, and notes how the run ended. */
export class RunReader {
  readonly #text: TextReader;
  readonly #reasoning: TextReader;
  readonly #calls: CallReader;
  readonly #data: DataReader;
  readonly #work: WorkReader;
  readonly #predictor: StatePredictor;
  #ending?: Ending;
  #legacyInterrupt?: Interrupt;
  /** The unfinished replies that the last snapshot omitted, with the text that they had then. */
  #spared = new Map<TextEntry, MessageContent>();

  constructor(readonly context: ReadContext) {
    this.#text = new TextReader(context, 'assistant');
    this.#reasoning = new TextReader(context, 'reasoning');
    this.#calls = new CallReader(context, (call) => this.#predictor.follow(call));
    this.#data = new DataReader(context);
    this.#work = new WorkReader(context);
    this.#predictor = new StatePredictor(context.thread);
  }

  get ending(): Ending | undefined {
    return this.#ending;
  }

  apply(event: AgentEvent): void {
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
        this.#data.stateSnapshot(event.snapshot);
        return this.#predictor.snapshotArrived();
      case 'STATE_DELTA':
        return this.#data.stateDelta(event);
      case 'ACTIVITY_SNAPSHOT':
        return this.#data.activitySnapshot(event);
      case 'ACTIVITY_DELTA':
        return this.#data.activityDelta(event);
      case 'MESSAGES_SNAPSHOT':
        return this.#messagesSnapshot(event);
      case 'STEP_STARTED':
        return this.#work.stepStarted(event);
      case 'STEP_FINISHED':
        return this.#work.stepFinished(event);
      case 'SUBAGENT_STARTED':
        return this.#work.subagentStarted(event);
      case 'SUBAGENT_FINISHED':
        return this.#work.subagentFinished(event);
      case 'SUBAGENT_ERROR':
        return this.#work.subagentFailed(event);
      case 'CUSTOM':
        return this.#custom(event);
      case 'RUN_STARTED':
        return this.#started(event);
      case 'RUN_FINISHED':
        this.#finished(event);
        return this.#work.usage(event);
      case 'RUN_ERROR':
        this.#failed(event);
        return this.#work.usage(event);
      default:
        if (IGNORED.test(event.type)) return;
        this.context.warn('unknown-event', `The event ${event.type} is not known, and was skipped.`);
    }
  }

  /** Ends the messages that are still open. If the run finished well, it ends open arguments too. */
  close(): void {
    const cutOff = this.#ending?.type !== 'finished';
    this.#text.close(cutOff);
    this.#reasoning.close(cutOff);
    this.#data.close();
    if (!cutOff) this.#calls.close();
    this.#predictor.close();
    this.#work.close(this.#subagentOutcome());
  }

  /** What becomes of the sub-agents that the run did not end itself. */
  #subagentOutcome(): Pick<SubagentDetails, 'state' | 'error'> {
    const ending = this.#ending;
    if (ending?.type === 'failed') return { state: 'failed', error: ending.problem.message };
    if (ending?.type !== 'finished') return { state: 'stopped' };
    const isAsking = this.context.transcript.pendingInterrupts.some(({ status }) => status === 'open');
    return { state: isAsking ? 'suspended' : 'complete' };
  }

  #readMessages(messages: unknown[]): Message[] {
    const { warn, warnOfUnknownPart } = this.context;
    const refuse = (reason: string): void => warn('malformed-message', `${reason} It was skipped.`);
    return readMessages(messages, refuse, warnOfUnknownPart);
  }

  #messagesSnapshot({ messages, metadata }: AgentEvent): void {
    const { transcript, options, warn } = this.context;
    if (!Array.isArray(messages)) {
      warn('malformed-event', 'MESSAGES_SNAPSHOT has no messages.');
      return;
    }
    const spared = mergeSnapshot(
      transcript,
      this.#readMessages(messages),
      this.#calls,
      metadata,
      options.replay,
    );
    this.#spared = new Map(spared.map((entry) => [entry, entry.content]));
    this.#calls.applyEarlyResults();
  }

  #custom(event: AgentEvent): void {
    applyExtension(event, this.context, this.#calls);
    this.#predictor.readRules(event);
    // A request can answer only one legacy interrupt. The server asks any others again afterwards.
    this.#legacyInterrupt ??= readLegacyInterrupt(event, this.context.runId);
  }

  #started({ protocolVersion, input }: AgentEvent): void {
    const { thread, options, warn } = this.context;
    if (parseFloat(nonEmpty(protocolVersion) ?? '') > 1) {
      warn('newer-protocol', `The agent speaks AG-UI ${protocolVersion}. What is new since 1.0 is skipped.`);
    }
    if (options.replay) this.context.thread.run.setSteps([]);
    // A replay has the user's messages and the browser's results nowhere but in this input.
    const { messages, state, tools, threadId, forwardedProps } = readObject(input) ?? {};
    const history = Array.isArray(messages) ? this.#readMessages(messages) : [];
    const note = options.replay ? readBranchNote(forwardedProps) : undefined;
    const merge = (some: Message[]): void => mergeInput(thread.transcript, some, this.#calls, tools);
    if (note) options.followBranch?.(thread, note, history, merge);
    merge(history);
    if (!options.replay) return;

    this.#calls.inputMerged();
    const forked = thread.transcript.turn(note?.fork ?? '');
    if (forked) thread.transcript.updateTurn(forked, { wireThreadId: nonEmpty(threadId) });
    if (state) thread.setState(state as JsonObject);
    this.context.stateRecorder.markStart();
  }

  #finished(event: AgentEvent): void {
    if (this.#ending) return;
    const outcome = readObject(event.outcome) ?? { type: event.outcome };
    this.#ending = { type: outcome.type === 'cancelled' ? 'cancelled' : 'finished' };
    if (outcome.type === 'cancelled') return;
    this.#removeSpared();

    // A server that sends both forms of interrupt means the same question.
    const interrupts = outcome.type === 'interrupt' ? readInterrupts(outcome.interrupts) : [];
    if (!interrupts.length && this.#legacyInterrupt) interrupts.push(this.#legacyInterrupt);
    this.#calls.openSecondTries(interrupts);
    for (const interrupt of interrupts) {
      // The call may be known here under another id, if the server used its id twice.
      const call = interrupt.toolCallId && this.#calls.find(interrupt.toolCallId);
      const own = call ? { ...interrupt, toolCallId: call.id } : interrupt;
      this.context.append(this.context.transcript.createInterrupt(own));
    }
    if (interrupts.length) delegateInterrupts(this.context.transcript, this.context.options.isBrowserTool);
  }

  /**
   * LangGraph ends a stopped run with a snapshot that lacks the reply so far, which has to stay. So an unfinished
   * reply goes only once the run has finished well without adding to it.
   */
  #removeSpared(): void {
    const unchanged = [...this.#spared].filter(([entry, content]) => entry.content === content);
    const entries = unchanged.map(([entry]) => entry);
    removeAll(this.context.transcript, entries);
  }

  #failed(event: AgentEvent): void {
    const message = toText(event.message) || 'The agent failed without saying why.';
    this.#ending = { type: 'failed', problem: { code: 'run-failed', message, cause: event } };
  }
}
