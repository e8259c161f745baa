import type { CopilotChat } from 'copilot-chat-element';
import { ScriptedAgent } from 'copilot-chat-element/testing';
import * as z from 'zod';

export default function setUp(chat: CopilotChat): void {
  const transfer = z.object({
    pickUp: z.iso.datetime().describe('In your own time zone'),
    car: z.enum(['Saloon', 'Van']).default('Saloon'),
    passengers: z.array(z.string()).min(1),
    address: z.object({
      street: z.string(),
      floor: z.int().nullable(),
    }),
    childSeat: z.boolean(),
  });
  const interrupt = {
    message: 'What should I tell the driver?',
    responseSchema: z.toJSONSchema(transfer),
  };
  chat.agent = new ScriptedAgent([
    [{ interrupt }],
    ({ resume: [answer] = [] }) =>
      answer?.status === 'resolved'
        ? `A car will come for ${answer.payload.passengers.join(' and ')}.`
        : 'I have not ordered a car.',
  ]);
}
