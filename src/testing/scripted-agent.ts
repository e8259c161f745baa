import type { AGUIEvent, RunAgentInput } from '@ag-ui/core';
import { appRequestOf, inputOf, noRecordedAnswer } from './app-requests.js';
import { expandReply, type RecordedRun, type Reply } from './steps.js';

type Responder = (input: RunAgentInput) => Reply | Promise<Reply>;

/** React Native's signals lack the method of this name. */
function throwIfAborted(signal: AbortSignal | undefined): void {
  if (signal?.aborted) throw signal.reason;
}

/**
 * An agent that follows a script, for tests and stories. It needs no server and no DOM.
 *
 * ```ts
 * const agent = new ScriptedAgent([
 *   [{ tool: 'getWeather', args: { city: 'Oslo' } }, { pause: true }, { result: 'Sunny' }, 'Take a hat.'],
 * ]);
 * chat.agent = agent;
 * const turn = chat.send('How is Oslo?');
 * await agent.paused(); // the card is held in `executing`
 * agent.resume();
 * await turn;
 * ```
 */
export class ScriptedAgent {
  /** Every request so far, oldest first, as a server would have received it. */
  readonly requests: RunAgentInput[] = [];

  readonly #script: readonly (Reply | Responder)[] | Responder;
  readonly #delay: number;
  readonly #pausedRuns = new Set<() => void>();
  readonly #pauseListeners: (() => void)[] = [];
  #usedReplies = 0;

  /**
   * @param script One reply for each request in turn, or one function that answers them all. A reply in the list may
   *   be such a function too. A request past the end of the list fails with a message that says so.
   * @param options.delay Milliseconds before each event, so that a demo streams at a readable pace.
   */
  constructor(script: readonly (Reply | Responder)[] | Responder, options: { delay?: number } = {}) {
    this.#script = script;
    this.#delay = options.delay ?? 0;
  }

  /** Streams the next reply. Like `fetch`, the stream throws the signal's reason once it is aborted. */
  run(input: RunAgentInput, options: { signal?: AbortSignal } = {}): AsyncIterable<AGUIEvent> {
    const request = copyAsJson(input);
    this.requests.push(request);
    return this.#stream(this.#replyTo(request), request, options.signal);
  }

  /** Resolves once a run is held at a `pause`. By then the chat has been given every event before it. */
  paused(): Promise<void> {
    return this.#pausedRuns.size > 0
      ? Promise.resolve()
      : new Promise((resolve) => this.#pauseListeners.push(resolve));
  }

  /** Lets the run that is held at a `pause` go on. */
  resume(): void {
    const [release] = this.#pausedRuns;
    if (!release) throw new Error('No run is paused. Await agent.paused() before calling agent.resume().');
    this.#pausedRuns.delete(release);
    release();
  }

  #replyTo(request: RunAgentInput): Reply | Responder {
    if (typeof this.#script === 'function') return this.#script;
    const reply = this.#script[this.#usedReplies];
    const appRequest = appRequestOf(request);
    if (appRequest && isRecorded(reply) && !answersApp(reply)) return [noRecordedAnswer(appRequest)];
    this.#usedReplies += 1;
    const message = `The script has no reply for request ${this.requests.length}.`;
    return reply ?? [{ type: 'RUN_ERROR', message, code: 'SCRIPT_ENDED' }];
  }

  async *#stream(
    reply: Reply | Responder,
    request: RunAgentInput,
    signal?: AbortSignal,
  ): AsyncGenerator<AGUIEvent> {
    const steps = typeof reply === 'function' ? await reply(request) : reply;
    for await (const item of expandReply(steps, request)) {
      if ('type' in item) {
        if (this.#delay > 0) await sleep(this.#delay, signal);
        throwIfAborted(signal);
        yield copyAsJson(item) as unknown as AGUIEvent;
      } else if ('wait' in item) {
        await sleep(item.wait, signal);
      } else {
        await this.#pause(signal);
      }
    }
  }

  #pause(signal?: AbortSignal): Promise<void> {
    return abortable(signal, (release) => {
      this.#pausedRuns.add(release);
      for (const notify of this.#pauseListeners.splice(0)) notify();
      return () => this.#pausedRuns.delete(release);
    });
  }
}

function isRecorded(reply: Reply | Responder | undefined): reply is RecordedRun {
  return typeof reply === 'object' && 'events' in reply;
}

/** An MCP app's request must not use up a run of the conversation. An answer to it is a run with a `result`. */
function answersApp(run: RecordedRun): boolean {
  return appRequestOf(inputOf(run)) !== undefined || run.events.some((event) => 'result' in event);
}

/** Copies a value as the network would, so that the chat and the script share no objects. */
function copyAsJson<T>(value: T): T {
  return JSON.parse(JSON.stringify(value)) as T;
}

function sleep(milliseconds: number, signal?: AbortSignal): Promise<void> {
  return abortable(signal, (done) => {
    const timer = setTimeout(done, milliseconds);
    return () => clearTimeout(timer);
  });
}

/** Waits until `start` calls `done`. An abort runs the clean-up that `start` returned, and rejects. */
function abortable(signal: AbortSignal | undefined, start: (done: () => void) => () => void): Promise<void> {
  return new Promise((resolve, reject) => {
    throwIfAborted(signal);
    const cancel = start(() => {
      signal?.removeEventListener('abort', abort);
      resolve();
    });
    const abort = (): void => {
      cancel();
      reject(signal?.reason as Error);
    };
    signal?.addEventListener('abort', abort, { once: true });
  });
}
