import { isObject, tryParse } from '../util/json.js';
import { ChatError, httpStatusOf } from '../protocol/problems.js';
import type { RuntimeInfo } from '../protocol/types.js';
import { readEvents } from './sse.js';
import { request, withPath } from './http.js';
import {
  type ConnectionOptions,
  DEFAULT_AGENT,
  type StreamOptions,
  type Stream,
  type Transport,
} from '../core/ports/transport.js';

interface Discovery {
  info: RuntimeInfo;
  singleRoute: boolean;
}

/** A CopilotKit runtime. Its first use finds out whether it has many routes or one. */
export function runtimeTransport(url: string, options: () => ConnectionOptions): Transport {
  const route = (path: string): string => withPath(url, path);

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

  async function askInBothModes(): Promise<Discovery> {
    try {
      return await ask(false);
    } catch (first) {
      // A missing route only tells the mode. Any other refusal, a 401 say, is the real cause.
      const status = httpStatusOf(first as ChatError);
      const routeIsMissing = status === 404 || status === 405;
      return ask(true).catch((second: unknown) => Promise.reject(routeIsMissing ? second : first));
    }
  }

  let discovered: Discovery | undefined;
  let pending: Promise<Discovery> | undefined;
  function forgetPending(): void {
    pending = undefined;
  }
  async function discover(): Promise<Discovery> {
    if (discovered) return discovered;
    pending ??= askInBothModes().finally(forgetPending);
    discovered = await pending;
    return discovered;
  }

  async function call(
    action: string,
    body: object,
    stream?: StreamOptions,
    threadId?: string,
  ): Promise<Response> {
    const { info, singleRoute } = await discover();
    if (info.mode && info.mode !== 'sse') {
      discovered = undefined;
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
        stream,
      );
    }
    const path = ['agent', agentId, action, ...(threadId ? [threadId] : [])]
      .map(encodeURIComponent)
      .join('/');
    return request(options(), route(path), accept, body, stream);
  }

  const streamOf =
    (action: string): Stream =>
    async (input, stream) =>
      readEvents(await call(action, input, stream), stream);

  return {
    run: streamOf('run'),
    connect: streamOf('connect'),
    async stop(threadId, runId) {
      const response = await call('stop', { runId }, undefined, threadId);
      const answer = tryParse(await response.text());
      return !isObject(answer) || answer.stopped !== false;
    },
    forgetPending,
    async suggest(input, stream) {
      // An older runtime has no route for suggestions, and runs them like any other thread.
      const { info } = await discover();
      await streamOf(info.suggestions ? 'suggest' : 'run')(input, stream);
    },
    info: async () => (await discover()).info,
  };
}
