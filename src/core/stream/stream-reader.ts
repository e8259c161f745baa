import { isObject, nonEmpty } from '../../util/json.js';
import type { Warn } from '../../protocol/problems.js';
import type { AgentEvent } from '../../protocol/types.js';
import type { Scope } from '../registry/scope.js';
import { cancelCalls, failCalls } from '../thread/endings.js';
import type { Thread } from '../thread/thread.js';
import type { ToolCall } from '../thread/tool-call.js';
import { ChunkExpander } from './chunks.js';
import { normalize } from './normalize.js';
import { objectOr } from './read-messages.js';
import { type Ending, RunReader } from './run-reader.js';

/** The forwarded prop in which a run says which messages an edit removed. A runtime replays it with the run. */
export const DROPPED_PROP = 'droppedMessageIds';

export interface StreamHooks {
  warn: Warn;
  event(event: AgentEvent): void;
  callComplete(call: ToolCall): void;
}

/**
 * The one stage between a transport and the thread. Whatever a server sends is made sense of in this
 * folder, so that the thread only ever holds what is well formed. A stream may hold many runs: a replay does.
 */
export class StreamReader {
  /** Whether any event has come. */
  heard = false;
  readonly #runs: RunReader[] = [];
  #chunks!: ChunkExpander;
  #closed = false;

  constructor(
    private readonly thread: Thread,
    private readonly scope: Scope,
    private readonly hooks: StreamHooks,
    private readonly replay: boolean,
    runId: string,
  ) {
    if (replay) thread.startReplay();
    this.#begin(runId);
  }

  /** Only the last run's ending describes the present. */
  get ending(): Ending | undefined {
    return this.#run.ending;
  }

  get runId(): string {
    return this.#run.runId;
  }

  get #run(): RunReader {
    return this.#runs.at(-1)!;
  }

  take(raw: unknown): void {
    const event = this.#closed ? undefined : normalize(raw, this.#run.warn);
    if (!event) return;
    this.hooks.event(event);
    if (this.#closed) return; // A listener has stopped the run.
    if (event.type === 'RUN_STARTED') this.#started(event);
    this.heard = true;
    this.#chunks.take(event);
  }

  close(): void {
    if (this.#closed) return;
    this.#closed = true;
    this.#run.close();
    if (!this.replay) return;
    if (this.ending) for (const run of this.#runs) run.dropSuperseded();
    this.thread.endReplay();
    this.#drop(this.thread.progress.dropped);
  }

  #begin(runId: string): void {
    const { thread, scope, replay, hooks } = this;
    const run = new RunReader(thread, scope, replay, runId, hooks.warn, hooks.callComplete);
    this.#runs.push(run);
    this.#chunks = new ChunkExpander(
      (event) => this.#closed || run.take(event),
      (event) => run.inventId(event),
    );
  }

  #started(event: AgentEvent): void {
    const { thread, ending } = this;
    const runId = nonEmpty(event.runId) ?? this.runId;
    const { resume, forwardedProps } = objectOr(event.input) ?? {};
    const { [DROPPED_PROP]: dropped, command } = objectOr(forwardedProps) ?? {};

    // A second start before any ending was sent twice, unless a replay has passed a run that was cut off.
    if (ending || (this.replay && this.heard && runId !== this.runId)) {
      this.#run.close();
      if (!ending) failCalls(thread, 'The run did not finish.');
      if (ending?.type === 'failed') failCalls(thread, ending.problem.message);
      if (ending?.type === 'cancelled') cancelCalls(thread, 'The run was stopped.');
      this.#passInterrupts(Array.isArray(resume) ? resume : [], objectOr(command));
      this.#begin(runId);
    } else {
      this.#run.runId = runId;
    }
    if (this.replay && Array.isArray(dropped)) this.#drop(dropped);
  }

  /** A later run has begun, so the interrupts before it are over: its input says how. */
  #passInterrupts(resume: unknown[], command?: Record<string, unknown>): void {
    for (const entry of this.thread.interrupts) {
      if (this.thread.isAhead(entry)) continue;
      const answer = entry.legacy
        ? command && { status: 'resolved', payload: command.resume }
        : resume.filter(isObject).find(({ interruptId }) => interruptId === entry.interrupt.id);
      const status = answer?.status === 'resolved' ? 'resolved' : 'cancelled';
      entry.assign({ status, payload: answer?.payload, delivery: 'sent' });
    }
  }

  #drop(messageIds: unknown[]): void {
    const ids = new Set(messageIds);
    if (ids.size) this.thread.remove((entry) => ids.has(entry.envelope.id) && !this.thread.isAhead(entry));
  }
}
