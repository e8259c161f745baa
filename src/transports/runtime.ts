import { isObject, tryParse } from '../util/json.js';
import { ChatError } from '../protocol/problems.js';
import type { RuntimeInfo } from '../protocol/types.js';
import { readEvents } from './events.js';
import { request } from './http.js';
import {
  type ConnectionOptions,
  DEFAULT_AGENT,
  type Reception,
  type Stream,
  type Transport,
} from './transport.js';

interface Discovery {
  info: RuntimeInfo;
  singleRoute: boolean;
}

/** A CopilotKit runtime. Its first use finds out whether it has many routes or one. */
export function runtimeTransport(url: string, options: () => ConnectionOptions): Transport {
  /** Appends to the URL's path, ahead of any query. */
  const route = (path: string): string => url.replace(/\/*(?=\?|$)/, () => `/${path}`);

  async function ask(singleRoute: boolean): Promise<Discovery> {
    const response = await (singleRoute
      ? request(options(), url, 'application/json', { method: 'info' })
      : request(options(), route('info'), 'application/json'));
    const info = tryParse(await response.text());
    if (!isObject(info) || !info.agents) {
      throw new ChatError(
        'unsupported-runtime',
        `${url} is not a CopilotKit runtime. For a bare agent, use agent-url.`,
      );
    }
    return { info, singleRoute };
  }

  let discovery: Promise<Discovery> | undefined;
  const discover = (): Promise<Discovery> =>
    (discovery ??= ask(false).catch((first: ChatError) =>
      ask(true).catch((second: unknown) => {
        discovery = undefined;
        // A missing route only tells the mode. Any other refusal, a 401 say, is the real cause.
        throw [404, 405].includes((first.cause as Response | undefined)?.status ?? 0) ? second : first;
      }),
    ));

  async function call(
    action: string,
    body: object,
    reception?: Reception,
    threadId?: string,
  ): Promise<Response> {
    // Whoever gives up on a runtime that is slow to describe itself must be able to ask anew.
    const forget = (): void => (discovery = undefined);
    reception?.signal.addEventListener('abort', forget);
    const { info, singleRoute } = await discover();
    reception?.signal.removeEventListener('abort', forget);
    if (info.mode && info.mode !== 'sse') {
      forget();
      throw new ChatError(
        'unsupported-runtime',
        `The runtime is in "${info.mode}" mode. Only "sse" is supported.`,
      );
    }
    const agentId = options().agentId || DEFAULT_AGENT;
    const accept = threadId ? 'application/json' : 'text/event-stream';
    if (singleRoute) {
      return request(
        options(),
        url,
        accept,
        { method: `agent/${action}`, params: { agentId, threadId }, body },
        reception,
      );
    }
    const path = ['agent', agentId, action, ...(threadId ? [threadId] : [])]
      .map(encodeURIComponent)
      .join('/');
    return request(options(), route(path), accept, body, reception);
  }

  const stream =
    (action: string): Stream =>
    async (input, reception) =>
      readEvents(await call(action, input, reception), reception);

  return {
    run: stream('run'),
    connect: stream('connect'),
    stop: (threadId, runId) => call('stop', { runId }, undefined, threadId),
    info: async () => (await discover()).info,
  };
}
