import type { CopilotChat } from 'copilot-chat-element';
import { ScriptedAgent } from 'copilot-chat-element/testing';

const reply = `## Three days in Lisbon

The city is **steep**, so each day starts high and ends by the river.

| Day | Morning | Evening |
| --- | --- | --- |
| Friday | São Jorge Castle | Fado in Alfama |
| Saturday | Estrela Basilica | LX Factory |
| Sunday | Belém Tower | Sunset ferry |

- [x] Flights
- [ ] A travel card from [the metro](https://www.metrolisboa.pt)

\`\`\`js
const budget = nights * 120 + flights; // in euros
\`\`\`

An image from a host outside \`media-origins\` waits for a click:

![Tram 28](https://photos.example/tram.jpg)`;

export default function setUp(chat: CopilotChat): void {
  chat.agent = new ScriptedAgent([reply]);
}
