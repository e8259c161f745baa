import type { CopilotChat } from 'copilot-chat-element';
import { ScriptedAgent } from 'copilot-chat-element/testing';

export default function setUp(chat: CopilotChat): void {
  chat.agent = new ScriptedAgent([
    [
      {
        reasoning:
          'The flight lands at 14:10. Bags take half an hour, and the metro to Oriente ten minutes more. ' +
          'That is 14:50, which leaves too little slack for the 15:09 if the flight is late.',
      },
      'Only just. I would book the **16:09** instead: it leaves you over an hour to spare.',
    ],
  ]);
}
