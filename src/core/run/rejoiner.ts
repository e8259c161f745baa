import type { RunAgentInput } from '../../protocol/types.js';
import type { Ending } from '../ingest/run-reader.js';
import { callsFailedBy, endStreaming, removeAll, reopenReply } from '../threads/cut-off.js';
import type { Thread } from '../threads/thread.js';
import type { Connection } from './connection.js';
import { type EndedStream, hasDropped, isFinal, keepRejoining, wasUnreachable } from './rejoin.js';
import { rebuildRequest } from './request.js';
import type { RunContext } from './run-context.js';
import type { RunStream, StreamPurpose } from './run-stream.js';

/** Opens a stream into the thread, and resolves when it is over. */
export type Read = (input: RunAgentInput, purpose: StreamPurpose) => Promise<EndedStream>;

/** Reads a dropped run again from its start, and merges it with what the thread has. `rejoin.ts` times the attempts. */
export class Rejoiner {
  constructor(
    private readonly thread: Thread,
    private readonly context: RunContext,
    private readonly connection: Connection,
    private readonly read: Read,
  ) {}

  /** Resolves to how a stream's run ended. If the connection dropped before that, it rejoins the run first. */
  async followToEnd(first: EndedStream, signal: AbortSignal): Promise<Ending | undefined> {
    if (signal.aborted || !hasDropped(first)) return first.ending;
    const { input, runId, isReplay } = first.stream;
    const request = isReplay ? { ...input, runId } : input;
    const wait = (ms: number, broken: RunStream): Promise<void> => {
      reopenReply(this.thread, broken.lastWork);
      this.connection.transition('drop');
      return this.context.waitForNetwork(ms, signal);
    };
    const attempt = (): Promise<EndedStream> => this.#attempt(request, runId);
    const ending = await keepRejoining(first, { wait, attempt }, signal);
    if (!signal.aborted) endStreaming(this.thread.transcript);
    return ending;
  }

  /**
   * Looks for the thread's unfinished run, and follows it to its end. Resolves to nothing if there is no such run
   * to be had, which means that it is safe to post it again.
   *
   * @param failureMessage What the run failed with, if it has been given up before.
   */
  async resume(signal: AbortSignal, failureMessage?: string): Promise<Ending | undefined> {
    const { thread, context } = this;
    const { transcript } = thread;
    const runId = thread.run.unfinishedRunId!;
    await context.gate.pass(thread.id);
    if (signal.aborted) return undefined;

    // The run brings these calls back as they really are.
    const failedCalls = failureMessage ? callsFailedBy(transcript, failureMessage) : [];
    const input = rebuildRequest(thread, runId, { ...context.options.forwardedProps });
    const first = await this.#attempt(input, runId, () => removeAll(transcript, failedCalls));
    const { stream, ending } = first;
    if (!ending || isFinal(ending)) return ending;
    if (!wasUnreachable(first)) return undefined;
    return stream.receivedEvent ? this.followToEnd(first, signal) : ending;
  }

  #attempt(input: RunAgentInput, runId: string, onFound?: () => void): Promise<EndedStream> {
    this.connection.transition('rejoin');
    return this.read(input, { type: 'rejoin', runId, onFound });
  }
}
