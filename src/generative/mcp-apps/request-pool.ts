import pLimit, { type LimitFunction } from 'p-limit';
import { isThreadBusy } from '../../core/dialects/copilot-runtime.js';
import { ChatError } from '../../protocol/problems.js';
import { newId } from '../../util/ids.js';

/** A browser opens six HTTP/1.1 connections to a host. One is left for the chat's own messages. */
const MAX_RUNNING = 5;
/** Each app may always have one request running. Its further requests compete with other apps' for these slots. */
const SHARED_SLOTS = 2;

type Request<T> = (threadId: string) => Promise<T>;

/** Runs the requests of a chat's apps: a few at a time, on a few threads, and without one app blocking another. */
export class RequestPool {
  readonly #allSlots = pLimit(MAX_RUNNING);
  readonly #sharedSlots = pLimit(SHARED_SLOTS);
  /** Thread ids are reused, because a runtime keeps a limited number of threads and drops the oldest. */
  readonly #idleThreadIds: string[] = [];

  /** Returns the function through which one app makes its requests. Aborting rejects a request that still waits. */
  forApp(): <T>(request: Request<T>, signal: AbortSignal) => Promise<T> {
    const ownSlot = pLimit(1);
    return (request, signal) => {
      const run = () => this.#allSlots(() => this.#runOnIdleThread(request, signal));
      return runInFirstFree([ownSlot, this.#sharedSlots], run, signal);
    };
  }

  async #runOnIdleThread<T>(request: Request<T>, signal: AbortSignal): Promise<T> {
    signal.throwIfAborted();
    const threadId = this.#idleThreadIds.shift() ?? newId();
    try {
      const result = await request(threadId);
      this.#idleThreadIds.push(threadId);
      return result;
    } catch (error) {
      // After an abort or a lost connection the run may go on, and a runtime refuses a second run on its thread.
      const runHasEnded = error instanceof ChatError && error.code === 'run-failed' && !isThreadBusy(error);
      if (runHasEnded) this.#idleThreadIds.push(threadId);
      throw error;
    }
  }
}

/** Queues a task under each limit, and runs it once, under whichever has room first. */
function runInFirstFree<T>(limits: LimitFunction[], task: () => Promise<T>, signal: AbortSignal): Promise<T> {
  let started = false;
  return new Promise((resolve, reject) => {
    signal.throwIfAborted();
    const onAbort = (): void => reject(signal.reason as Error);
    signal.addEventListener('abort', onAbort);

    const runOnce = async (): Promise<void> => {
      if (started) return;
      started = true;
      await task().then(resolve, reject);
      signal.removeEventListener('abort', onAbort);
    };
    for (const limit of limits) void limit(runOnce);
  });
}
