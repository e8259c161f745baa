// Reads the HAR file that a browser's network panel exports.
import { fromBase64 } from '@exodus/bytes/base64.js';
import { isObject, tryParse, type JsonObject } from '../../util/json.js';
import { messageOf } from '../../protocol/problems.js';
import type { RecordedRun } from '../steps.js';
import { translateRequest } from './ai-sdk.js';
import { readEventStream } from './event-stream.js';

interface HarEntry {
  request?: { url?: string; postData?: { text?: string } };
  response?: { status?: number; content?: { mimeType?: string; text?: string; encoding?: string } };
  /** Chrome lists a stream's events here, and may leave the response's text out. */
  _eventSourceMessages?: { data?: string }[];
}

export interface Har {
  log: { entries: HarEntry[] };
}

export function isHar(json: unknown): json is Har {
  return isObject(json) && isObject(json.log) && Array.isArray(json.log.entries);
}

/** The runs among the requests of a HAR file. The page's other requests are left out. */
export function readHar({ log }: Har): RecordedRun[] {
  const entries = log.entries.filter(isObject) as HarEntry[];
  const runs = entries.filter((entry) => inputOf(entry) && !isConnect(entry));
  // A runtime's `connect` repeats the thread's runs, so it is only read from a file that has no run.
  const chosen = runs.length > 0 ? runs : entries.filter(isEventStream);
  if (chosen.length === 0) {
    throw new SyntaxError(
      `The HAR file holds no run of an agent among its ${entries.length} requests. ` +
        'Open the network panel before you send the message.',
    );
  }
  return chosen.flatMap(readEntry);
}

function readEntry(entry: HarEntry): RecordedRun[] {
  const input = inputOf(entry);
  const status = entry.response?.status ?? 0;
  if (!isEventStream(entry) && (status === 0 || status >= 400)) {
    const message = status === 0 ? 'The request got no answer.' : `HTTP ${status} ${bodyOf(entry)}`.trim();
    return [{ events: [{ type: 'RUN_ERROR', message }], input }];
  }
  const where = `The HAR file's response from ${entry.request?.url}`;
  const body = bodyOf(entry);
  if (!body) {
    throw new SyntaxError(`${where} has no content. Export it with content, after the run has ended.`);
  }
  try {
    const [first, ...rest] = readEventStream(body);
    return [{ ...first!, input }, ...rest];
  } catch (error) {
    throw new SyntaxError(`${where} cannot be read. ${messageOf(error)}`, { cause: error });
  }
}

function isEventStream({ response }: HarEntry): boolean {
  return response?.content?.mimeType?.startsWith('text/event-stream') ?? false;
}

function requestBodyOf({ request }: HarEntry): JsonObject {
  const body = tryParse(request?.postData?.text ?? '');
  return isObject(body) ? body : {};
}

function isConnect(entry: HarEntry): boolean {
  return /\/connect(\?|$)/.test(entry.request?.url ?? '') || requestBodyOf(entry).method === 'agent/connect';
}

/** The request's `RunAgentInput`, if it has one. A single-route runtime gets it in an envelope. */
function inputOf(entry: HarEntry): JsonObject | undefined {
  const body = requestBodyOf(entry);
  const input = isObject(body.body) ? body.body : body;
  return 'runId' in input && Array.isArray(input.messages) ? input : translateRequest(body);
}

function bodyOf({ response, _eventSourceMessages: messages = [] }: HarEntry): string {
  const { text, encoding } = response?.content ?? {};
  if (!text) return messages.map(({ data }) => `data: ${data}\n\n`).join('');
  return encoding === 'base64' ? new TextDecoder().decode(fromBase64(text)) : text;
}
