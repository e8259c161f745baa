// A runtime whose every request a test answers by hand, under a clock that the test moves.
import { setImmediate } from 'node:timers/promises';
import type { TestContext } from 'node:test';
import { loadRecovery } from '../../../src/core/run/recovery.js';
import type { ConversationOptions, RunAgentInput } from '../../../src/headless/index.js';
import { toSse } from '../wire/events.js';
import { transcript, watch } from '../wire/harness.js';

// `settle` cannot wait for a file to be read, so the code that the chat loads on need is there from the start.
await loadRecovery();

/** Lets all that is not waiting for a timer or an answer happen. */
export async function settle(): Promise<void> {
  for (let i = 0; i < 5; i++) await setImmediate();
}

export function useClock(t: TestContext) {
  t.mock.timers.enable({ apis: ['setTimeout', 'Date'] });
  return async (ms: number) => {
    t.mock.timers.tick(ms);
    await settle();
  };
}

/** The start of a run, as a runtime sends it. */
export const started = (input: RunAgentInput) => ({ type: 'RUN_STARTED', runId: input.runId, input });

export class Request {
  readonly response: Promise<Response>;
  #resolve!: (response: Response) => void;
  #reject!: (error: Error) => void;
  #body?: ReadableStreamDefaultController<Uint8Array>;

  constructor(
    readonly action: string,
    readonly input: RunAgentInput,
  ) {
    this.response = new Promise((resolve, reject) => {
      this.#resolve = resolve;
      this.#reject = reject;
    });
  }

  async answer(response: Response): Promise<void> {
    this.#resolve(response);
    await settle();
  }

  async send(...events: (object | object[])[]): Promise<void> {
    if (!this.#body) {
      const body = new ReadableStream({ start: (controller) => void (this.#body = controller) });
      this.#resolve(new Response(body, { headers: { 'content-type': 'text/event-stream' } }));
    }
    this.#body!.enqueue(Buffer.from(toSse(events.flat())));
    await settle();
  }

  async end(...events: (object | object[])[]): Promise<void> {
    await this.send(...events);
    this.#body!.close();
    await settle();
  }

  async cut(): Promise<void> {
    if (this.#body) this.#body.error(new TypeError('terminated'));
    else this.#reject(new TypeError('fetch failed'));
    await settle();
  }
}

/** `/info` is answered at once, unless `holdsInfo` is set. */
export function connect(
  options: ConversationOptions = { runtimeUrl: '/runtime' },
  { holdsInfo = false } = {},
) {
  const requests: Request[] = [];
  const watched = watch({
    ...options,
    async fetch(url, { body = '{}' }) {
      const action = /info|connect|stop/.exec(url)?.[0] ?? 'run';
      if (action === 'info' && !holdsInfo) return Response.json({ agents: {} });
      const request = new Request(action, JSON.parse(body as string));
      requests.push(request);
      return request.response;
    },
  });
  const { chat } = watched;
  const last = () => requests.at(-1)!;
  return {
    ...watched,
    last,
    actions: () => requests.map(({ action }) => action).join(' '),
    rows: () => transcript(chat),
    /** Sends a message, and gives the request that it led to. */
    async ask(message = 'Hi') {
      void chat.send(message);
      await settle();
      return last();
    },
    async retry() {
      chat.retry();
      await settle();
      return last();
    },
    async open(threadId: string) {
      chat.openThread(threadId);
      chat.retain();
      await settle();
      return last();
    },
  };
}

export const HALF = [
  { type: 'TEXT_MESSAGE_START', messageId: 'm' },
  { type: 'TEXT_MESSAGE_CONTENT', messageId: 'm', delta: 'Half' },
];
export const REST = [
  { type: 'TEXT_MESSAGE_CONTENT', messageId: 'm', delta: ' and half' },
  { type: 'TEXT_MESSAGE_END', messageId: 'm' },
];
export const WHOLE = ['user: Hi', 'assistant: Half and half'];
export const CUT_OFF = ['user: Hi', 'assistant: Half (cut off)'];
