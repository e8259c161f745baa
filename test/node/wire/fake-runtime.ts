// A runtime in the process, reached through `fetch`. Its runs move only when a test says so, which makes races repeatable.
import { loadRecovery } from '../../../src/core/run/recovery.js';
import type { RunAgentInput } from '../../../src/headless/index.js';
import { FINISHED, run, text, toSse } from './events.js';
import { eventsOf, type Reply } from './replies.js';

// How long a file takes to load is not repeatable.
await loadRecovery();

interface Thread {
  /** Every event that has gone out, for replays. */
  saved: object[];
  knownIds: Set<string>;
  /** The rest of the run that is going. */
  rest?: object[];
  readers: Set<Body>;
}

/** As much of a streaming response as the chat reads. Real ones would take most of the time of a sequence. */
class Body {
  readonly #pieces: (Uint8Array | undefined)[] = [];
  #wake?: () => void;
  readonly response = { ok: true, headers: SSE, body: { getReader: () => this } } as unknown as Response;

  /** Without events, it ends the stream. */
  write(events?: object[]) {
    this.#pieces.push(events && Buffer.from(toSse(events)));
    this.#wake?.();
    return this;
  }

  async read() {
    if (!this.#pieces.length) await new Promise<void>((resolve) => (this.#wake = resolve));
    const value = this.#pieces.shift();
    return { done: !value, value };
  }

  async cancel() {
    this.#pieces.length = 0;
    this.write();
  }
}

const SSE = new Headers({ 'content-type': 'text/event-stream' });
const json = (value: object) => ({ ok: true, text: async () => JSON.stringify(value) }) as Response;

/** It serves `/runtime` with replays and a stop route, and `/agent` as a bare endpoint. */
export class FakeRuntime {
  readonly #threads = new Map<string, Thread>();
  #count = 0;

  /** When the `replies` are used up, it says "Fine". */
  constructor(
    public replies: Reply[],
    private readonly onRun: (input: RunAgentInput) => void,
  ) {}

  get busy() {
    return [...this.#threads.values()].some(({ rest }) => rest);
  }

  /** Lets each run that is going send so many events. */
  advance(count = Infinity) {
    for (const thread of this.#threads.values()) this.#advance(thread, count);
  }

  /** Ends every open response. The runs go on. */
  dropConnections() {
    for (const { readers } of this.#threads.values()) {
      for (const reader of readers) reader.write();
      readers.clear();
    }
  }

  readonly fetch = async (url: string, { body }: RequestInit) => {
    if (url === '/runtime/info') return json({ agents: {} });
    const [action, threadId] = url.split('/').slice(4);
    const input = JSON.parse(body as string) as RunAgentInput;
    const thread = this.#thread(action ? (threadId ?? input.threadId) : input.runId);
    if (action === 'connect') return this.#follow(thread, thread.saved);
    if (action !== 'stop') return this.#run(thread, input, !!action);
    thread.rest &&= [{ ...FINISHED, outcome: { type: 'cancelled' } }];
    return json({});
  };

  #thread(id: string) {
    if (!this.#threads.has(id)) this.#threads.set(id, { saved: [], knownIds: new Set(), readers: new Set() });
    return this.#threads.get(id)!;
  }

  #run(thread: Thread, input: RunAgentInput, echoes: boolean) {
    this.onRun(input);
    if (thread.rest)
      return new Body()
        .write([{ type: 'RUN_ERROR', message: 'Busy', code: 'THREAD_ALREADY_RUNNING' }])
        .write().response;
    const reply = this.replies[this.#count++];
    if (reply?.ending === 'network') throw new TypeError('fetch failed');
    if (reply?.ending === 'http') return new Response('No', { status: reply.parts.length % 2 ? 400 : 503 });

    const messages = input.messages.filter(({ id }) => !thread.knownIds.has(id));
    for (const { id } of messages) thread.knownIds.add(id);
    const echo = echoes ? { ...input, messages } : undefined;
    const fine = [
      { type: 'RUN_STARTED', runId: input.runId, input: echo },
      ...run(text(`fine-${this.#count}`, 'Fine')).slice(1),
    ];
    thread.rest = reply ? eventsOf(reply, input, this.#count, echo) : (fine as object[]);
    return this.#follow(thread, []);
  }

  #follow(thread: Thread, past: object[]) {
    const body = new Body().write(past);
    if (thread.rest) thread.readers.add(body);
    else body.write();
    return body.response;
  }

  #advance(thread: Thread, count: number) {
    if (!thread.rest) return;
    const events = thread.rest.splice(0, count);
    thread.saved.push(...events);
    for (const reader of thread.readers) reader.write(events);
    if (thread.rest.length) return;
    for (const reader of thread.readers) reader.write();
    thread.readers.clear();
    thread.rest = undefined;
  }
}
