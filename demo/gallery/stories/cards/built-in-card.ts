import type { CopilotChat } from 'copilot-chat-element';
import { ScriptedAgent } from 'copilot-chat-element/testing';

export default function setUp(chat: CopilotChat): void {
  // Nothing is registered, so every call gets the built-in card.
  chat.agent = new ScriptedAgent([
    [
      {
        tool: 'searchTrains',
        args: { from: 'Lisbon', to: 'Porto', date: '2027-03-12' },
      },
      {
        tool: 'getFares',
        args: { route: 'Lisbon–Porto', class: 'second' },
      },
      { result: { departures: ['08:09', '10:09', '16:09'] } },
      { result: { cheapest: 24, currency: 'EUR' } },
      'There are three fast trains, from **€24**.',
    ],
  ]);
}
