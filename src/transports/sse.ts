import { createParser } from 'eventsource-parser';
import { isTooDeep, MAX_DEPTH, MAX_SIZE, tryParse } from '../util/json.js';
import { ChatError, messageOf } from '../protocol/problems.js';
import { Slice } from '../util/slices.js';
import { batchText } from './batch-text.js';
import type { StreamOptions } from '../core/ports/transport.js';

const tooLarge = (): ChatError =>
  new ChatError('event-too-large', 'The agent sent an event larger than 64 MiB.');
export const tooDeep = (): ChatError =>
  new ChatError('json-too-deep', `The agent sent JSON nested deeper than ${MAX_DEPTH} levels.`);

/** These repeat what the chat has sent, some levels further down. Refusing that would fail every later run. */
const ECHOES = ['RUN_STARTED', 'MESSAGES_SNAPSHOT'];
const ECHO_LEVELS = 8;

/** A replay may bring megabytes at once. They are parsed in pieces of this length, so that the page stays responsive. */
const PIECE_LENGTH = 2 ** 15;

/** Parses one event, and throws if it is past the limits. Returns `undefined` for a text that is not JSON. */
export function parseEvent(text: string): unknown {
  if (text.length > MAX_SIZE) throw tooLarge();
  // The limit is on the event's fields, so the event's own level does not count.
  if (!isTooDeep(text, MAX_DEPTH + 1)) return tryParse(text);
  const event = isTooDeep(text, MAX_DEPTH + ECHO_LEVELS) ? undefined : tryParse(text);
  if (!ECHOES.includes(Object(event).type)) throw tooDeep();
  return event;
}

/**
 * Reads a response as server-sent events. Servers mislabel their streams, so the content decides.
 * `onDone` is called for the line `[DONE]`, with which some servers end a stream.
 */
export async function readEvents(
  response: Response,
  { signal, onEvent }: StreamOptions,
  onDone?: () => void,
): Promise<void> {
  const type = response.headers.get('content-type') ?? 'no content type';
  let isStream = type.includes('text/event-stream');
  let opening = '';
  const parser = createParser({
    maxBufferSize: MAX_SIZE + 'data: \r'.length,
    onEvent({ data }) {
      isStream = true;
      if (data === '[DONE]') onDone?.();
      else if (data) onEvent(parseEvent(data));
    },
    onError(error) {
      if (error.type === 'max-buffer-size-exceeded') throw tooLarge();
    },
  });

  const reader = response.body?.getReader();
  const decoder = new TextDecoder();
  // A host's `fetch` need not pass the signal on.
  const cancel = (): void => void reader?.cancel().catch(() => {});
  if (signal.aborted) cancel();
  signal.addEventListener('abort', cancel);

  let batchError: unknown;
  const batches = batchText(parser.feed, (error) => {
    batchError = error;
    cancel();
  });
  const connectionBroke = (error: unknown): never => {
    batches.flush();
    throw new ChatError('network', `The connection to the agent broke: ${messageOf(error)}`, error);
  };
  const slice = new Slice();
  const addInSlices = async (text: string): Promise<void> => {
    for (let start = 0; start < text.length && !signal.aborted && !batchError; start += PIECE_LENGTH) {
      if (slice.isOver) await slice.next();
      batches.add(text.slice(start, start + PIECE_LENGTH));
    }
  };
  while (reader) {
    const { done, value } = await reader.read().catch(connectionBroke);
    if (batchError) throw batchError;
    if (done) break;
    const text = decoder.decode(value, { stream: true });
    opening ||= text.slice(0, 200);
    if (text.length > PIECE_LENGTH) await addInSlices(text);
    else batches.add(text);
  }
  batches.flush();
  parser.feed('\n\n'); // The last event may lack its blank line.

  if (!isStream) {
    throw new ChatError(
      'not-event-stream',
      `The reply is not an event stream (${type}): ${opening || 'it is empty'}`,
    );
  }
}
