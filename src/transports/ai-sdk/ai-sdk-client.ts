import type { ConnectionOptions, StreamOptions, ThreadView } from '../../core/ports/transport.js';
import type { Message, RunAgentInput } from '../../protocol/types.js';
import { request, withPath } from '../http.js';
import { readEvents } from '../sse.js';
import { ChunkTranslator } from './chunk-translator.js';
import { isPartOfReply } from './origin.js';
import { RepeatFilter } from './repeat-filter.js';
import { toRequestBody } from './request-body.js';
import type { ResponseSource } from './response.js';

const EVENT_STREAM = 'text/event-stream';

/** A side run has no thread, and says all there is in its input. */
const threadOf = (input: RunAgentInput, stream: StreamOptions): ThreadView =>
  stream.readThread?.() ?? { history: input.messages, replaced: [] };

/** `known` is given for a response that is read again, which may be one that the thread has already. */
async function translate(
  response: Response,
  source: ResponseSource,
  stream: StreamOptions,
  known: Message[] = [],
): Promise<void> {
  const translator = new ChunkTranslator(source, stream.onEvent);
  const filter = new RepeatFilter(known, source.runId, (chunk) => translator.push(chunk));
  const onDone = (): void => {
    if (filter.end()) translator.done();
  };
  try {
    await readEvents(response, { ...stream, onEvent: (chunk) => filter.push(chunk) }, onDone);
  } finally {
    if (!stream.signal.aborted) translator.close();
  }
}

/** Posts a run to an AI SDK route. */
export async function run(
  url: string,
  options: ConnectionOptions,
  input: RunAgentInput,
  stream: StreamOptions,
): Promise<void> {
  const { history, replaced } = threadOf(input, stream);
  const response = await request(options, url, EVENT_STREAM, toRequestBody(input, history, replaced), stream);
  const { threadId, runId, resume } = input;
  await translate(response, { threadId, runId, history, resume }, stream);
}

/** Reads the route's current response from its start. It gives no events if there is none. */
export async function connect(
  url: string,
  options: ConnectionOptions,
  input: RunAgentInput,
  stream: StreamOptions,
): Promise<void> {
  const { threadId, runId, resume } = input;
  // A route may still hold a response that the thread has in full. Reading that would show it twice.
  const { history, replaced, unfinishedRunId } = threadOf(input, stream);
  const last = history.at(-1);
  if (!unfinishedRunId && last && isPartOfReply(last)) return;

  const address = withPath(url, `${encodeURIComponent(threadId)}/stream`);
  const response = await request(options, address, EVENT_STREAM, undefined, stream);
  if (response.status === 204) return;
  const source = { threadId, runId: unfinishedRunId ?? runId, history, resume, isReplay: true };
  await translate(response, source, stream, [...history, ...replaced]);
}
