import { createUIMessageStreamResponse, safeValidateUIMessages } from 'ai';
import { after } from 'next/server';
import * as z from 'zod';
import { answer } from '@/server/agent';
import { recordReply, startReply } from '@/server/replies';
import { readJson, refuse, threadId, userRoute } from '@/server/route';

// A browser may not send system messages.
const chatRequest = z.object({
  id: threadId,
  messages: z.array(z.looseObject({ role: z.enum(['user', 'assistant']) })),
});

export const POST = userRoute(async (request, user) => {
  const { id, messages } = await readJson(request, chatRequest);
  const validated = await safeValidateUIMessages({ messages });
  if (!validated.success) return refuse(400, validated.error.message);

  const replyId = await startReply(user.id, id);
  const response = createUIMessageStreamResponse({ stream: await answer(user, validated.data) });
  // Reading a copy keeps the reply going when the browser's connection is lost.
  const [live, copy] = response.body!.tee();
  after(recordReply(replyId, copy));
  return new Response(live, response);
});
