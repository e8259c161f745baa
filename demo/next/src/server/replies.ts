// Each thread's latest response is copied to the database as it streams, so that any instance can resume it.
import { setTimeout as sleep } from 'node:timers/promises';
import { query } from './database';

/** The model is stopped after this long. A reply that is unfinished by then has lost its instance. */
export const MAX_REPLY_MS = 120_000;
const POLL_MS = 200;

export async function deleteReply(userId: string, threadId: string): Promise<void> {
  await query('delete from replies where user_id = $1 and thread_id = $2', userId, threadId);
}

/** Replaces the thread's previous reply, and gives the id of the new one. */
export async function startReply(userId: string, threadId: string): Promise<string> {
  await deleteReply(userId, threadId);
  const [{ id }] = await query<{ id: string }>(
    'insert into replies (user_id, thread_id) values ($1, $2) returning id',
    userId,
    threadId,
  );
  return id;
}

/** Resolves when the stream has ended, or when its reply has been replaced or deleted. */
export async function recordReply(id: string, stream: ReadableStream<Uint8Array>): Promise<void> {
  let position = 0;
  try {
    for await (const data of stream) {
      const written = await query(
        'insert into reply_chunks select id, $2, $3 from replies where id = $1 for key share returning position',
        id,
        position,
        data,
      );
      if (written.length === 0) return;
      position += 1;
    }
  } finally {
    await query('update replies set finished = true where id = $1', id);
  }
}

async function* followReply(id: string): AsyncGenerator<Uint8Array> {
  let position = 0;
  while (true) {
    // This is read before the chunks, so that the last of them are not missed.
    const streaming = await query(
      'select from replies where id = $1 and not finished and started_at > now() - $2::interval',
      id,
      `${MAX_REPLY_MS} milliseconds`,
    );
    const chunks = await query<{ data: Uint8Array }>(
      'select data from reply_chunks where reply_id = $1 and position >= $2 order by position',
      id,
      position,
    );
    position += chunks.length;
    yield Buffer.concat(chunks.map(({ data }) => data));
    if (streaming.length === 0) return;
    await sleep(POLL_MS);
  }
}

/** Streams the thread's latest reply from its start, or gives `undefined` if it has none. */
export async function resumeReply(userId: string, threadId: string): Promise<ReadableStream | undefined> {
  const [reply] = await query<{ id: string }>(
    'select id from replies where user_id = $1 and thread_id = $2 order by started_at desc limit 1',
    userId,
    threadId,
  );
  if (!reply) return undefined;
  const chunks = followReply(reply.id);
  return new ReadableStream({
    async pull(controller) {
      const { done, value } = await chunks.next();
      if (done) controller.close();
      else controller.enqueue(value);
    },
  });
}
