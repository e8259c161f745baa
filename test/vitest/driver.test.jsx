// The rest of what a user's test may meet: the driver's other members, and the chat's features that load on first use.
import { render } from '@testing-library/react';
import 'copilot-chat-element';
import { CopilotChat, CopilotKitProvider, useHumanInTheLoop } from 'copilot-chat-element/react';
import { ChatDriver, installDomStubs, ScriptedAgent } from 'copilot-chat-element/testing';
import { readFileSync } from 'node:fs';
import { useState } from 'react';
import { expect, it, onTestFinished, vi } from 'vitest';

installDomStubs();

function mount(script, properties = {}) {
  const agent = new ScriptedAgent(script);
  const element = Object.assign(document.createElement('copilot-chat'), { agent, ...properties });
  const errors = [];
  element.addEventListener('copilot-error', ({ detail }) => errors.push(detail.message));
  document.body.append(element);
  onTestFinished(() => element.remove());
  return { agent, element, errors, chat: new ChatDriver(element) };
}

it('is shown in the manual exactly as it runs here', () => {
  expect(readFileSync('../../docs/testing.md', 'utf8')).toContain(readFileSync('orders.test.jsx', 'utf8'));
});

it('types, sends and reads the turns', async () => {
  const { chat, element } = mount(['Hello **you**.\n\n- One\n- Two']);
  await chat.type('Good ');
  await chat.type('day');
  expect(element.draft.text).toBe('Good day');
  await chat.send();
  expect(chat.transcript).toEqual([
    { role: 'user', text: 'Good day' },
    { role: 'assistant', text: 'Hello you. One Two' },
  ]);
});

it('stops waiting at a pause, and goes on after it', async () => {
  const { chat, agent, element } = mount([[{ tool: 'look' }, { pause: true }, { result: 'Rain' }]]);
  element.registerRenderTool({ name: 'look', render: ({ status }) => status });
  await chat.send('Hi');
  expect(chat.lastReply).toBe('executing');
  agent.resume();
  await chat.settled();
  expect(chat.lastReply).toBe('complete');
});

it('declines an approval with a reason', async () => {
  const { chat, agent, element } = mount([[{ tool: 'wipe' }], 'As you wish']);
  const handler = vi.fn();
  element.registerFrontendTool({ name: 'wipe', needsApproval: true, handler });
  await chat.send('Hi');
  await chat.fill(/^Reason/, 'Not today');
  await chat.click('Decline');
  expect(handler).not.toHaveBeenCalled();
  expect(agent.requests[1].messages.at(-1).content).toContain('Not today');
});

it("fills a React card's controlled field, and presses its button", async () => {
  function NameForm({ respond }) {
    const [name, setName] = useState('');
    return (
      <>
        <label>
          Name <input value={name} onChange={(event) => setName(event.target.value)} />
        </label>
        <button onClick={() => respond(name)}>Save</button>
      </>
    );
  }
  function App() {
    useHumanInTheLoop({ name: 'ask', render: NameForm });
    return <CopilotChat />;
  }
  const agent = new ScriptedAgent([[{ tool: 'ask' }], ({ messages }) => `Hello ${messages.at(-1).content}`]);
  const { container } = render(
    <CopilotKitProvider agent={agent}>
      <App />
    </CopilotKitProvider>,
  );
  const chat = new ChatDriver(container);
  await chat.send('Hi');
  await chat.fill('Name', 'Ada');
  await chat.click('Save');
  expect(chat.lastReply).toContain('Hello Ada');
});

it('shows a failure, and retries', async () => {
  const { chat } = mount([[{ error: 'Overloaded' }], 'Better now']);
  await chat.send('Hi');
  expect(chat.text).toContain('Overloaded');
  await chat.click('Retry');
  expect(chat.lastReply).toBe('Better now');
});

it('opens a popup, and loads the features of a rich reply', async () => {
  const reply = '```js\nlet a = 1;\n```\n\n| x |\n| - |\n| cell |\n\n$$a^2$$';
  const { chat, errors } = mount([reply, 'Second'], { layout: 'popup', threadList: true });
  await expect(chat.send('Hi')).rejects.toThrow('Open the chat');
  await chat.click(/open/i);
  await chat.send('Hi');
  await vi.dynamicImportSettled();
  expect(chat.lastReply).toMatch(/let a = 1;.*cell/);
  await chat.click(/regenerate/i);
  expect([chat.lastReply, errors]).toEqual(['Second', []]);
});

it('works under fake timers', async () => {
  vi.useFakeTimers();
  onTestFinished(() => vi.useRealTimers());
  const { chat } = mount(['Hello']);
  await chat.send('Hi');
  expect(chat.lastReply).toBe('Hello');
});

it('says what is there when a chat or a button is not', async () => {
  expect(() => new ChatDriver()).toThrow('Render the chat first');
  await expect(mount([]).chat.click('Approve')).rejects.toThrow(/no button named "Approve". It has: "Send/);
});

it("chooses a trigger's item, and an option in a form's list", async () => {
  const responseSchema = { type: 'object', properties: { seat: { enum: [...'ABCDEFGHJK'] } } };
  const { chat, agent, element } = mount([[{ interrupt: { responseSchema } }], 'Booked']);
  element.registerTrigger({ character: '/', search: () => [{ label: 'Book', insert: 'Book a seat' }] });
  await chat.type('/b');
  await chat.click('Book');
  await chat.send();
  await chat.fill(/^Seat/, 'C');
  await chat.click('Submit');
  expect(chat.transcript[0].text).toBe('Book a seat');
  expect(agent.requests[1].resume[0].payload).toEqual({ seat: 'C' });
});
