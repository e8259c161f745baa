import { ChatError } from '../protocol/problems.js';
import { isObject, nonEmpty, toText, tryParse } from '../util/json.js';

/** An error's body may be huge, or never end, so it is read only this far and for this long. */
const MAX_BODY_LENGTH = 16_384;
const MAX_BODY_MS = 2000;
const MAX_DETAIL_LENGTH = 500;

async function readOpening(response: Response): Promise<string> {
  const reader = response.body?.getReader();
  if (!reader) return response.text();
  const cancel = (): void => void reader.cancel().catch(() => {});
  const timer = setTimeout(cancel, MAX_BODY_MS);
  const decoder = new TextDecoder();
  let text = '';
  try {
    while (text.length < MAX_BODY_LENGTH) {
      const { done, value } = await reader.read();
      if (done) break;
      text += decoder.decode(value, { stream: true });
    }
  } finally {
    clearTimeout(timer);
    cancel();
  }
  return text;
}

/** What a server says is wrong, from the shapes that common frameworks give an error. */
async function readErrorMessage(response: Response): Promise<string> {
  const text = await readOpening(response).catch(() => '');
  const body = tryParse(text);
  if (!isObject(body)) return /^\s*</.test(text) ? response.statusText : text.trim() || response.statusText;
  const parts = [body.error, body.message, body.detail, body.details].filter(Boolean);
  return parts.map((part) => nonEmpty((part as Error).message) ?? toText(part)).join(': ') || text;
}

/** `Retry-After` is a number of seconds, or a date. */
function readRetryAt({ headers }: Response): number | undefined {
  const value = headers.get('retry-after') ?? '';
  const time = /^\d+$/.test(value) ? Date.now() + Number(value) * 1000 : Date.parse(value);
  return Number.isFinite(time) && time > Date.now() ? time : undefined;
}

/** The error for an answer that is not a 2xx. Its cause is the response. */
export async function httpError(url: string, response: Response): Promise<ChatError> {
  const retryAt = readRetryAt(response);
  const detail = (await readErrorMessage(response)).slice(0, MAX_DETAIL_LENGTH);
  const message = `HTTP ${response.status} from ${url}${detail && `: ${detail}`}`;
  return new ChatError('http', message, response, retryAt);
}
