// A route in memory that answers with given chunks, and holds every request to the SDK's own rules.
import assert from 'node:assert/strict';
import * as sdk7 from 'ai';
import * as sdk6 from 'ai-6';
import type { ConversationOptions } from '../../../src/headless/index.js';
import { openChat } from './chat.js';

export const SDKS = { 6: sdk6 as unknown as typeof sdk7, 7: sdk7 };

export type Chunk = { type: string; [field: string]: any };

/** The chunks of a response. `HANG` keeps the connection open, and `CUT` breaks it. */
export type Reply = (Chunk | typeof HANG | typeof CUT)[];
export const HANG = 'hang';
export const CUT = 'cut';

export const step = (...chunks: (Chunk | Chunk[])[]): Chunk[] => [
  { type: 'start-step' },
  ...chunks.flat(),
  { type: 'finish-step' },
];
export const reply = (...chunks: (Chunk | Chunk[])[]): Chunk[] => [
  { type: 'start' },
  ...chunks.flat(),
  { type: 'finish' },
];
export const text = (delta: string, id = '0'): Chunk[] => [
  { type: 'text-start', id },
  { type: 'text-delta', id, delta },
  { type: 'text-end', id },
];
export const call = (toolCallId: string, toolName: string, input: unknown = {}): Chunk => ({
  type: 'tool-input-available',
  toolCallId,
  toolName,
  input,
});
export const output = (toolCallId: string, value: unknown): Chunk => ({
  type: 'tool-output-available',
  toolCallId,
  output: value,
});
export const askApproval = (toolCallId: string, fields = {}): Chunk => ({
  type: 'tool-approval-request',
  toolCallId,
  approvalId: `approval-${toolCallId}`,
  ...fields,
});

export function toResponse(chunks: Reply): Response {
  const rest = [...chunks];
  const body = new ReadableStream<string>(
    {
      pull(controller) {
        const chunk = rest.shift();
        if (chunk === HANG) return new Promise(() => {});
        if (chunk === CUT) return controller.error(new Error('The connection was reset.'));
        controller.enqueue(`data: ${chunk ? JSON.stringify(chunk) : '[DONE]'}\n\n`);
        if (!chunk) controller.close();
      },
    },
    { highWaterMark: 0 },
  );
  return new Response(body.pipeThrough(new TextEncoderStream()), { headers: sdk7.UI_MESSAGE_STREAM_HEADERS });
}

/** Throws unless the SDK accepts the messages, and would give a model one result for each call. */
export async function checkMessages(sdk: typeof sdk7, messages: unknown): Promise<void> {
  const prompt = await sdk.convertToModelMessages(await sdk.validateUIMessages({ messages }));
  const open = new Set<string>();
  const callOfApproval = new Map<string, string>();
  for (const message of prompt) {
    if (message.role !== 'tool') assert.deepEqual([...open], [], 'These calls have no result.');
    for (const part of typeof message.content === 'string' ? [] : message.content) {
      if (part.type === 'tool-call') open.add(part.toolCallId);
      if (part.type === 'tool-result') open.delete(part.toolCallId);
      if (part.type === 'tool-approval-request') callOfApproval.set(part.approvalId, part.toolCallId);
      // The SDK acts only on the answers in the last message.
      if (part.type === 'tool-approval-response' && message === prompt.at(-1)) {
        open.delete(callOfApproval.get(part.approvalId)!);
      }
    }
  }
  assert.deepEqual([...open], [], 'These calls have no result.');
}

/** Opens a chat on a route that gives `replies` in turn, or asks the function for each, and then says "Done." */
export function chatWithRoute(
  replies: Reply[] | ((body: any) => Reply),
  { sdk = sdk7, ...overrides }: ConversationOptions & { sdk?: typeof sdk7 } = {},
) {
  const bodies: any[] = [];
  const refusals: unknown[] = [];
  const options: ConversationOptions = {
    protocol: 'ai-sdk',
    agentUrl: '/api/chat',
    async fetch(_url, init) {
      const body = JSON.parse(init.body as string);
      const index = bodies.push(body) - 1;
      try {
        await checkMessages(sdk, body.messages);
      } catch (error) {
        refusals.push(error);
        return new Response(String(error), { status: 400 });
      }
      const chunks = typeof replies === 'function' ? replies(body) : replies[index];
      return toResponse(chunks ?? reply(step(text('Done.'))));
    },
    ...overrides,
  };
  return { ...openChat(options), options, bodies, refusals };
}

/** The message that the SDK's own client makes of a response, as it would post it. */
export async function readWithSdk(sdk: typeof sdk7, chunks: Chunk[]): Promise<any> {
  const stream = sdk.simulateReadableStream({
    chunks: structuredClone(chunks) as any[],
    initialDelayInMs: null,
    chunkDelayInMs: null,
  });
  let last: unknown;
  for await (const message of sdk.readUIMessageStream({ stream, terminateOnError: true })) last = message;
  return JSON.parse(JSON.stringify(last));
}
