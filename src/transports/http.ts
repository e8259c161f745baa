import { isObject } from '../util/json.js';
import { ChatError, messageOf } from '../protocol/problems.js';
import { httpError } from './http-error.js';
import { readEvents } from './sse.js';
import type { ConnectionOptions, StreamOptions, Transport } from '../core/ports/transport.js';

/** Making a body this long and posting it would be one long task, so the page gets a turn in between. */
const LARGE_BODY = 2 ** 18;

/** One of these comes early in nearly every reply of an AI SDK route. One that writes its own chunks has no steps. */
const AI_SDK_CHUNKS: unknown[] = ['start-step', 'text-start'];

/** Appends to a URL's path, ahead of any query. */
export const withPath = (url: string, path: string): string => url.replace(/\/*(?=\?|$)/, () => `/${path}`);

/** A POST of `body`, or a GET without one. Anything but a 2xx answer throws, with the response as the cause. */
export async function request(
  options: ConnectionOptions,
  url: string,
  accept: string,
  body?: object,
  stream?: StreamOptions,
): Promise<Response> {
  const headers = new Headers(
    typeof options.headers === 'function' ? await options.headers() : options.headers,
  );
  const json = body && JSON.stringify(body);
  if (json && json.length > LARGE_BODY) await globalThis.scheduler?.yield?.();
  const signal = stream?.signal;
  if (signal?.aborted) throw signal.reason;
  stream?.onPost();
  headers.set('accept', accept);
  if (body) headers.set('content-type', 'application/json');
  const init: RequestInit = {
    method: body ? 'POST' : 'GET',
    headers: Object.fromEntries(headers),
    body: json,
    credentials: options.credentials,
    signal,
  };

  let response: Response;
  try {
    response = await (options.fetch ?? fetch)(url, init);
  } catch (error) {
    throw new ChatError('network', `Could not reach ${url}: ${messageOf(error)}`, error);
  }
  if (response.ok) return response;
  throw await httpError(url, response);
}

/** A bare AG-UI endpoint. */
export const httpTransport = (url: string, options: () => ConnectionOptions): Transport => ({
  async run(input, stream) {
    const response = await request(options(), url, 'text/event-stream', input, stream);
    const onEvent = (event: unknown): void => {
      if (isObject(event) && AI_SDK_CHUNKS.includes(event.type)) {
        throw new ChatError('wrong-protocol', `${url} is an AI SDK route. Set protocol="ai-sdk".`);
      }
      stream.onEvent(event);
    };
    await readEvents(response, { ...stream, onEvent });
  },
});
