import * as z from 'zod';
import { deleteReply } from '@/server/replies';
import { readJson, threadId, userRoute } from '@/server/route';
import { threadsOf } from '@/server/threads';

type Params = { id: string };

const threadUpdate = z.object({
  revision: z.int32().positive(),
  title: z.string(),
  records: z.record(z.string(), z.unknown()),
});

export const GET = userRoute<Params>(async ({ signal }, user, { id }) => {
  const thread = await threadsOf(user.id).load(threadId.parse(id), { signal });
  return Response.json(thread ?? null);
});

export const PUT = userRoute<Params>(async (request, user, { id }) => {
  const update = await readJson(request, threadUpdate);
  return Response.json(await threadsOf(user.id).save(threadId.parse(id), update));
});

export const DELETE = userRoute<Params>(async (_request, user, { id }) => {
  await threadsOf(user.id).delete(threadId.parse(id));
  await deleteReply(user.id, id);
  return Response.json(null);
});
