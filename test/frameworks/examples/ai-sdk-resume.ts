import { UI_MESSAGE_STREAM_HEADERS } from 'ai';
import { POST as answer } from './ai-sdk-7.js';

// Each chat's latest response. With more than one server process, keep them in Redis instead.
const latest = new Map<string, Response>();

export async function POST(request: Request) {
  const body = await request.text();
  const { id } = JSON.parse(body);
  latest.delete(id);
  // The new request has no signal, so a lost connection does not abort the model.
  const response = await answer(new Request(request.url, { method: 'POST', body }));
  const kept = response.clone();
  latest.set(id, kept);

  // Reading a copy keeps the run going. It is kept for another minute, for a chat that missed its end.
  const forget = () => latest.get(id) === kept && latest.delete(id);
  void kept
    .clone()
    .text()
    .catch(console.error)
    .then(() => setTimeout(forget, 60_000).unref());
  return response;
}

/** Answers `GET /api/chat/[id]/stream`. */
export function GET(id: string) {
  const body = latest.get(id)?.clone().body;
  return new Response(body, { status: body ? 200 : 204, headers: UI_MESSAGE_STREAM_HEADERS });
}
