import { isObject, toPlain, toText } from '../util/json.js';
import type { Agent, RunAgentInput } from '../protocol/types.js';
import { parseEvent, tooDeep } from './sse.js';
import type { Stream, Transport } from '../core/ports/transport.js';

function toJson(event: unknown): string {
  try {
    return toText(event);
  } catch (error) {
    throw error instanceof TypeError ? error : tooDeep(); // Engines differ in what a full stack throws.
  }
}

type Events = ReturnType<Agent['run']>;

/** What `use()` adds to an agent of `@ag-ui/client`. */
interface Middleware {
  run(input: RunAgentInput, next: object): Events;
}

/** Such an agent applies its middleware only in `runAgent`, which keeps a history of its own, and not in `run`. */
function runThroughMiddleware(agent: Agent, input: RunAgentInput, signal: AbortSignal): Events {
  const { middlewares } = agent as { middlewares?: Middleware[] };
  const chain = Array.isArray(middlewares) ? middlewares : [];
  function runFrom(index: number, current: RunAgentInput): Events {
    const middleware = chain[index];
    if (!middleware) return agent.run(current, { signal });
    const { messages, state } = current;
    return middleware.run(current, {
      messages,
      state,
      run: (next: RunAgentInput) => runFrom(index + 1, next),
    });
  }
  return runFrom(0, input);
}

/** AG-UI's `HttpAgent` goes on reading after an unsubscribe. Only its controller stops it, and only once. */
function connectAbort(agent: Agent, signal: AbortSignal): void {
  if (!('abortController' in agent)) return;
  const controller = new AbortController();
  agent.abortController = controller;
  signal.addEventListener('abort', () => controller.abort());
}

async function read(events: Events, signal: AbortSignal, onEvent: (event: unknown) => void): Promise<void> {
  const deliver = (event: unknown): void => onEvent(parseEvent(toJson(event)));
  if (!('subscribe' in events)) {
    for await (const event of events) {
      if (signal.aborted) return;
      deliver(event);
    }
    return;
  }

  await new Promise<void>((complete, error) => {
    const subscription = events.subscribe({
      next(event) {
        try {
          deliver(event);
        } catch (thrown) {
          error(thrown); // An observable would report it out of band, and go on.
        }
      },
      error,
      complete,
    });
    const end = (): void => {
      subscription.unsubscribe();
      complete();
    };
    if (signal.aborted) end();
    signal.addEventListener('abort', end);
  });
}

/** A rejoined run is read apart from the thread, so its start has to say where it belongs and what the state was. */
export function withStart(input: RunAgentInput, onEvent: (event: unknown) => void): (event: unknown) => void {
  const { threadId, runId, state } = input;
  const lastPrompt = input.messages.findLastIndex(({ role }) => role === 'user');
  const messages = input.messages.slice(Math.max(lastPrompt, 0));
  let hasStarted = false;
  return (event) => {
    if (hasStarted) return onEvent(event);
    hasStarted = true;
    const ownStart = isObject(event) && event.type === 'RUN_STARTED' ? event : undefined;
    onEvent({ type: 'RUN_STARTED', threadId, runId, ...ownStart, input: { runId, messages, state } });
    if (!ownStart) onEvent(event);
  };
}

/** An agent object. Input and events cross as JSON, so the same limits hold and no object is shared. */
export function inPageTransport(agent: Agent): Transport {
  const run: Stream = async (input, { signal, onPost, onEvent }) => {
    connectAbort(agent, signal);
    onPost();
    await read(runThroughMiddleware(agent, toPlain(input), signal), signal, onEvent);
  };
  const rejoin: Stream = async (input, { signal, onEvent }) => {
    connectAbort(agent, signal);
    await read(agent.rejoin!(toPlain(input), { signal }), signal, withStart(input, onEvent));
  };
  return { run, rejoin: typeof agent.rejoin === 'function' ? rejoin : undefined };
}
