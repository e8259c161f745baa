import type { CopilotChat } from 'copilot-chat-element';
import { ScriptedAgent } from 'copilot-chat-element/testing';
import { html } from 'lit';
import * as z from 'zod';

export default function setUp(chat: CopilotChat): void {
  chat.registerRenderTool({
    name: 'readFile',
    parameters: z.object({ path: z.string() }),
    // Without this, a card of your own is never folded.
    group: true,
    render: ({ args }) => html`
      <span class="chip">${args.path}</span>
    `,
  });
  chat.registerGroupRenderer({
    render: ({ status, calls }) =>
      `${status === 'running' ? 'Reading' : 'Read'} ${calls.length} files`,
  });

  const read = (path: string) => ({
    tool: 'readFile',
    args: { path },
    result: '…',
  });
  chat.agent = new ScriptedAgent([
    [
      read('build.log'),
      { reasoning: 'The log blames the version of Node.' },
      read('package.json'),
      read('Dockerfile'),
      'The image has Node 18, and the project needs 22.',
    ],
  ]);
}
