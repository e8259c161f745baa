// In your own page, this takes the place of the scripted agent:
// <copilot-chat agent-url="/api/chat" protocol="ai-sdk"></copilot-chat>
import type { CopilotChat } from 'copilot-chat-element';
import {
  readRecording,
  ScriptedAgent,
} from 'copilot-chat-element/testing';
import { html } from 'lit';

// Two responses of the route, in the form in which `curl` saves them.
const responses = String.raw`
data: {"type":"start"}

data: {"type":"start-step"}

data: {"type":"reasoning-start","id":"0"}

data: {"type":"reasoning-delta","id":"0","delta":"Damaged goods are refunded in full."}

data: {"type":"reasoning-end","id":"0"}

data: {"type":"data-order","id":"A1","data":{"id":"A1","status":"delivered"}}

data: {"type":"tool-input-available","toolCallId":"c1","toolName":"refund","input":{"id":"A1","euros":49}}

data: {"type":"tool-approval-request","toolCallId":"c1","approvalId":"a1","reason":"Refund €49 for order A1?"}

data: {"type":"finish"}

data: [DONE]

data: {"type":"start"}

data: {"type":"tool-output-available","toolCallId":"c1","output":{"refunded":true}}

data: {"type":"data-order","id":"A1","data":{"id":"A1","status":"refunded"}}

data: {"type":"start-step"}

data: {"type":"source-url","sourceId":"s1","url":"https://example.com/returns","title":"Returns policy"}

data: {"type":"text-start","id":"0"}

data: {"type":"text-delta","id":"0","delta":"Sorry about the lamp. **€49** will be "}

data: {"type":"text-delta","id":"0","delta":"back on your card within three days."}

data: {"type":"text-end","id":"0"}

data: {"type":"finish"}

data: [DONE]
`;

export default function setUp(chat: CopilotChat): void {
  // A `data-order` part is an activity of the type `order`.
  chat.registerActivityRenderer({
    activityType: 'order',
    render: ({ content }) => html`
      <div class="card">Order ${content.id}: ${content.status}</div>
    `,
  });

  chat.agent = new ScriptedAgent(readRecording(responses));
}
