import type { Stream, StreamOptions, Transport } from '../../core/ports/transport.js';
import { ChatError } from '../../protocol/problems.js';
import type { RunAgentInput } from '../../protocol/types.js';
import { withStart } from '../../transports/in-page.js';
import { toPlain } from '../../util/json.js';
import { appRequestOf, noRecordedAnswer } from '../app-requests.js';
import type { AppRequestEntry, RecordedFailure } from './format.js';

interface Request {
  input: RunAgentInput;
  options: StreamOptions;
  resolve(): void;
  reject(error: Error): void;
}

/** Takes a chat's requests in place of its own transport, and holds each one until the replay answers it. */
export class ReplayTransport implements Transport {
  readonly #appAnswers: AppRequestEntry[];
  #waiting?: Request;
  #accepted?: Request;

  constructor(appAnswers: AppRequestEntry[]) {
    this.#appAnswers = appAnswers;
  }

  readonly run: Stream = (input, options) => {
    const appRequest = appRequestOf(input);
    return appRequest ? this.#answerApp(appRequest, options) : this.#hold(input, options);
  };

  /** Whatever the recorded chat rejoined, the recording holds one run, as an agent in the page would send it. */
  readonly rejoin: Stream = (input, options) =>
    this.#hold(input, { ...options, onEvent: withStart(input, options.onEvent) });

  get hasWaitingRequest(): boolean {
    return this.#waiting?.options.signal.aborted === false;
  }

  /** Makes the waiting request the one that `send` and `end` answer. */
  accept(): RunAgentInput {
    this.#accepted = this.#waiting;
    this.#waiting = undefined;
    return this.#accepted!.input;
  }

  send(event: unknown): void {
    const options = this.#accepted?.options;
    if (!options || options.signal.aborted) return;
    options.onPost();
    options.onEvent(event);
  }

  end(failure?: RecordedFailure): void {
    const request = this.#accepted;
    this.#accepted = undefined;
    if (!failure?.unsent) request?.options.onPost();
    if (failure) request?.reject(new ChatError(failure.code, failure.message, { status: failure.status }));
    else request?.resolve();
  }

  #hold(input: RunAgentInput, options: StreamOptions): Promise<void> {
    return new Promise((resolve, reject) => {
      this.#waiting = { input, options, resolve, reject };
      options.signal.addEventListener('abort', () => resolve());
    });
  }

  /** An app asks whenever it is drawn, so it is answered at once. The last answer to a request is given again. */
  async #answerApp(request: string, { onEvent }: StreamOptions): Promise<void> {
    const [answer, ...later] = this.#appAnswers.filter((entry) => entry.request === request);
    if (later.length > 0) this.#appAnswers.splice(this.#appAnswers.indexOf(answer!), 1);
    for (const event of answer?.events ?? [noRecordedAnswer(request)]) onEvent(toPlain(event));
  }
}
