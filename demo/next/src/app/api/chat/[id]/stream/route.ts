import { UI_MESSAGE_STREAM_HEADERS } from 'ai';
import { resumeReply } from '@/server/replies';
import { threadId, userRoute } from '@/server/route';

export const GET = userRoute<{ id: string }>(async (_request, user, { id }) => {
  const stream = await resumeReply(user.id, threadId.parse(id));
  if (!stream) return new Response(null, { status: 204 });
  return new Response(stream, { headers: UI_MESSAGE_STREAM_HEADERS });
});
