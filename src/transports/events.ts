import { createParser } from 'eventsource-parser';
import { depthGuard, MAX_DEPTH, tryParse } from '../protocol/json.js';
import { ChatError, messageOf } from '../protocol/problems.js';

const MAX_EVENT_SIZE = 64 * 2 ** 20;
const tooLarge = (): ChatError =>
  new ChatError('event-too-large', 'The agent sent an event larger than 64 MiB.');

/** Parses one event's JSON within the limits. A text that is no JSON gives `undefined`. */
export function parseEvent(text: string): unknown {
  if (text.length > MAX_EVENT_SIZE) throw tooLarge();
  if (text.length > MAX_DEPTH && depthGuard()(text)) {
    throw new ChatError('json-too-deep', `The agent sent JSON nested deeper than ${MAX_DEPTH} levels.`);
  }
  return tryParse(text);
}

/** Reads a response as server-sent events. Servers mislabel their streams, so the content decides. */
export async function readEvents(response: Response, receive: (event: unknown) => void): Promise<void> {
  const type = response.headers.get('content-type') ?? 'no content type';
  let isStream = type.includes('text/event-stream');
  let opening = '';
  const parser = createParser({
    maxBufferSize: MAX_EVENT_SIZE,
    onEvent({ data }) {
      isStream = true;
      if (data && data !== '[DONE]') receive(parseEvent(data));
    },
    onError(error) {
      if (error.type === 'max-buffer-size-exceeded') throw tooLarge();
    },
  });

  const reader = response.body?.getReader();
  const decoder = new TextDecoder();
  while (reader) {
    const { done, value } = await reader.read().catch((error: unknown) => {
      throw new ChatError('network', `The connection to the agent broke: ${messageOf(error)}`, error);
    });
    if (done) break;
    const text = decoder.decode(value, { stream: true });
    opening ||= text.slice(0, 200);
    parser.feed(text);
  }
  parser.feed('\n\n'); // The last event may lack its blank line.

  if (!isStream) {
    throw new ChatError(
      'not-event-stream',
      `The reply is not an event stream (${type}): ${opening || 'it is empty'}`,
    );
  }
}
