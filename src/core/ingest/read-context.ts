import type { Warn, WarningCode } from '../../protocol/problems.js';
import type { AgentEvent, Message } from '../../protocol/types.js';
import { freeId } from '../../util/ids.js';
import type { JsonObject } from '../../util/json.js';
import type { Thread } from '../threads/thread.js';
import type { ToolCall } from '../tool-calls/tool-call.js';
import type { Envelope } from '../transcript/base-entry.js';
import type { Entry } from '../transcript/entries.js';
import type { Transcript } from '../transcript/transcript.js';
import type { followBranch } from './follow-branch.js';
import { StateRecorder } from './state-recorder.js';

/** What the reader of a stream needs from its owner. */
export interface ReadOptions {
  /** True if the events are history, and not the answer to a request of this page. */
  replay: boolean;
  /** True for the replay of a fork of which the thread has nothing yet, so that there is nothing to reconcile. */
  isNewFork?: boolean;
  /** True for a replay that is to change nothing unless it reaches the run that is being rejoined. */
  isRejoin?: boolean;
  /** Only a replay changes branch, so its reader brings the code for that. */
  followBranch?: typeof followBranch;
  /** The history of a rejoined run's request, if the stream holds that run alone and not the whole thread. */
  loneRunHistory?: readonly Message[];
  /** Finds a call in that history. The thread that the run is read into has only its last turn. */
  findEarlierCall?(id: string): ToolCall | undefined;
  /** True for a replay of only the latest run, whose branch it does not name. */
  isLastRunOnly?: boolean;
  isBrowserTool(name: string): boolean;
  warn: Warn;
  /** Called with each event before it is applied. */
  onEvent(event: AgentEvent): void;
  /** Called with each call whose arguments have ended. */
  onArgumentsEnd(call: ToolCall): void;
}

/** What the readers of one run share. */
export class ReadContext {
  readonly transcript: Transcript;
  readonly stateRecorder: StateRecorder;
  readonly #warned = new Set<WarningCode>();
  #inventedIds = 0;
  readonly #cardCounts = new Map<string | undefined, number>();

  /** `runId` is replaced when the server's `RUN_STARTED` gives another. */
  constructor(
    readonly thread: Thread,
    readonly options: ReadOptions,
    public runId: string,
  ) {
    this.transcript = thread.transcript;
    this.stateRecorder = new StateRecorder(thread);
  }

  /** How many cards the run has added for a sub-agent, or for the main agent. Text that goes on after one is shown below it. */
  cardCount(subagentRunId: string | undefined): number {
    return this.#cardCounts.get(subagentRunId) ?? 0;
  }

  /** The call that has taken an id, even if it is not in the transcript. */
  ownerOfCallId(id: string): ToolCall | undefined {
    return this.transcript.call(id) ?? this.transcript.evictedCall(id) ?? this.options.findEarlierCall?.(id);
  }

  /** Warns once a run for each code. */
  readonly warn: Warn = (code, message) => {
    if (this.#warned.has(code)) return;
    this.#warned.add(code);
    this.options.warn(code, message);
  };

  /** Sets the shared state for the agent, in a way that a change of branch can undo. */
  setAgentState(state: JsonObject): void {
    this.stateRecorder.setState(state);
  }

  readonly warnOfUnknownPart = (type: string): void =>
    this.warn('unknown-part', `A content part of the type "${type}" is not known, and was left out.`);

  append<T extends Entry>(entry: T): T {
    const { subagentRunId } = entry.envelope;
    if (entry.kind !== 'text') this.#cardCounts.set(subagentRunId, this.cardCount(subagentRunId) + 1);
    return this.transcript.append(entry, this.options.replay ? undefined : Date.now());
  }

  /** An id for something that came without one. A replay of the run is given the same ids. */
  inventId(event: AgentEvent): string {
    if (!event.legacy) this.warn('missing-id', `${event.type} came without an id, and was given one.`);
    for (;;) {
      this.#inventedIds++;
      const id = `${this.runId}-${this.#inventedIds}`;
      if (!this.transcript.entriesOf(id).length && !this.transcript.call(id)) return id;
    }
  }

  /**
   * The id under which to keep a message: the server's, unless a message in another role has it. Reasoning gives
   * its id up to a reply, because the reply is the message that the server will look for in the next history.
   */
  claimId(given: string, role: Envelope['role']): string {
    const { transcript } = this;
    const rivalsFor = (id: string): Entry[] =>
      transcript.entriesOf(id).filter((entry) => entry.envelope.role !== role && entry.kind !== 'activity');
    const rivals = rivalsFor(given);
    if (!rivals.length) return given;

    const rivalsMove = role === 'assistant' && rivals.every((entry) => entry.envelope.role === 'reasoning');
    const isTaken = (id: string): boolean =>
      (rivalsMove ? transcript.entriesOf(id) : rivalsFor(id)).length > 0;
    const id = freeId(given, isTaken);
    this.warn('wrong-id', `Two kinds of message have the id ${given}. One of them is now ${id}.`);
    if (!rivalsMove) return id;
    for (const entry of rivals) entry.updateEnvelope({ id });
    return given;
  }
}
