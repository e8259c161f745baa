import * as z from 'zod';
import { threadId, userRoute } from '@/server/route';
import { threadsOf } from '@/server/threads';

const listOptions = z.object({
  query: z.string().optional(),
  cursor: z.union([z.literal(''), z.templateLiteral([z.iso.datetime(), ' ', threadId])]).optional(),
});

export const GET = userRoute(async ({ nextUrl, signal }, user) => {
  const options = listOptions.parse(Object.fromEntries(nextUrl.searchParams));
  return Response.json(await threadsOf(user.id).list({ ...options, signal }));
});
