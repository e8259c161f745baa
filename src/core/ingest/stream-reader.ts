import { readObject } from '../../protocol/read-fields.js';
import type { AgentEvent } from '../../protocol/types.js';
import { isObject, type JsonObject, nonEmpty } from '../../util/json.js';
import { readBranchNote } from '../dialects/branch-note.js';
import { readDroppedMessageIds, replacesCutOffText } from '../dialects/copilot-runtime.js';
import { isLegacyInterrupt, readLegacyResume } from '../dialects/langgraph.js';
import { interruptedCalls, replayAnswer, resumeCalls } from '../interrupts/answers.js';
import { cutOffText, removeAll } from '../threads/cut-off.js';
import { cancelCalls, failCalls } from '../threads/endings.js';
import type { Thread } from '../threads/thread.js';
import { STOPPED } from '../tool-calls/cancellations.js';
import { ChunkExpander } from './chunk-expander.js';
import { normalize } from './normalize.js';
import { ReadContext, type ReadOptions } from './read-context.js';
import { type Ending, RunReader } from './run-reader.js';

/**
 * Reads a stream of events into a thread. Every repair to what a server sends is in this folder, so a thread only
 * ever holds what is well formed. A stream may hold many runs, as a replay does.
 */
export class StreamReader {
  #run!: RunReader;
  #chunks!: ChunkExpander;
  #receivedEvent = false;
  #closed = false;

  constructor(
    private readonly thread: Thread,
    private readonly options: ReadOptions,
    runId: string,
  ) {
    this.#beginRun(runId);
  }

  get receivedEvent(): boolean {
    return this.#receivedEvent;
  }

  get isClosed(): boolean {
    return this.#closed;
  }

  /** How the latest run ended, if it has. */
  get ending(): Ending | undefined {
    return this.#run.ending;
  }

  get runId(): string {
    return this.#run.context.runId;
  }

  read(raw: unknown): void {
    if (this.#closed) return;
    const event = normalize(raw, this.#run.context.warn);
    if (!event) return;
    this.options.onEvent(event);
    if (this.#closed) return; // A listener has stopped the run.
    if (event.type === 'RUN_STARTED') this.#runStarted(event);
    this.#receivedEvent = true;
    this.#chunks.expand(event);
  }

  /** Ends what is open. Later events are ignored. */
  close(): void {
    if (this.#closed) return;
    this.#closed = true;
    this.#run.close();
  }

  #beginRun(runId: string): void {
    const context = new ReadContext(this.thread, this.options, runId);
    const run = new RunReader(context);
    const apply = (event: AgentEvent): void => {
      if (!this.#closed) run.apply(event);
    };
    this.#run = run;
    this.#chunks = new ChunkExpander(apply, (event) => context.inventId(event));
  }

  #runStarted(event: AgentEvent): void {
    const { replay } = this.options;
    const runId = nonEmpty(event.runId) ?? this.runId;
    const input = readObject(event.input) ?? {};

    // A second start before any ending was only sent twice, unless a replay has passed a run that was cut off.
    const followsCutOffRun = replay && this.#receivedEvent && runId !== this.runId;
    if (this.ending || followsCutOffRun) {
      this.#closeEarlierRun();
      this.#closeEarlierInterrupts(input);
      this.#beginRun(runId);
    } else {
      this.#run.context.runId = runId;
    }

    if (replay && replacesCutOffText(input.forwardedProps)) {
      removeAll(this.thread.transcript, cutOffText(this.thread.transcript));
    }

    // The first release had no branches. Its runs name the messages that were edited away, and carry no note.
    if (!replay || readBranchNote(input.forwardedProps)) return;
    const dropped = new Set(readDroppedMessageIds(input.forwardedProps));
    if (dropped.size) this.thread.transcript.removeEntries((entry) => dropped.has(entry.envelope.id));
  }

  #closeEarlierRun(): void {
    const { thread, ending } = this;
    this.#run.close();
    if (!ending) failCalls(thread, 'The run did not finish.');
    else if (ending.type === 'failed') failCalls(thread, ending.problem.message);
    else if (ending.type === 'cancelled') cancelCalls(thread, STOPPED);
  }

  /** A later run has begun, so the interrupts before it are over. Its input says how they were answered. */
  #closeEarlierInterrupts({ resume, forwardedProps }: JsonObject): void {
    const answers = Array.isArray(resume) ? resume.filter(isObject) : [];
    const { transcript } = this.thread;
    const interrupted = interruptedCalls(transcript, this.options.isBrowserTool);
    for (const call of transcript.openCalls) {
      if (interrupted.has(call)) call.decide('interrupt');
      else call.outcome.commitProvisionalResult();
    }
    const entries = transcript.pendingInterrupts;
    for (const entry of entries) {
      const answer = isLegacyInterrupt(entry.interrupt)
        ? readLegacyResume(forwardedProps)
        : answers.find(({ interruptId }) => interruptId === entry.interrupt.id);
      const resolved = answer?.status === 'resolved';
      replayAnswer(
        transcript,
        entry,
        resolved ? { status: 'resolved', payload: answer.payload } : { status: 'cancelled' },
      );
    }
    resumeCalls(transcript);
    for (const entry of entries) entry.setDelivery('sent');
  }
}
