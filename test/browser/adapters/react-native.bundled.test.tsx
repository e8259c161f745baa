// The chat of docs/react-native.md, through react-native-web.
import { expect } from 'chai';
import { StrictMode } from 'react';
import { createRoot } from 'react-dom/client';
import { CopilotKitProvider, useFrontendTool } from '../../../src/adapters/react-native/index.js';
import { ScriptedAgent } from '../../../src/testing/index.js';
import { Chat } from './native-chat.jsx';
import { afterTest, container, resultsOf, until } from './support.js';

function GatedTool() {
  useFrontendTool({
    name: 'wipe',
    needsApproval: true,
    handler: () => 'wiped',
    render: ({ result }) => result,
  });
  return null;
}

describe('React Native', () => {
  async function start(script) {
    const [agent, screen] = [new ScriptedAgent(script), container()];
    const root = createRoot(screen);
    afterTest(() => root.unmount());
    root.render(
      <StrictMode>
        <CopilotKitProvider agent={agent}>
          <GatedTool />
          <Chat />
        </CopilotKitProvider>
      </StrictMode>,
    );

    const reads = (text) => until(() => screen.textContent.includes(text));
    const buttons = () => [...screen.querySelectorAll<HTMLElement>('[role=button]')];
    const press = async (title) =>
      (await until(() => buttons().find((each) => each.textContent === title))).click();
    const input = await until(() => screen.querySelector('input'));
    Reflect.set(HTMLInputElement.prototype, 'value', 'Hi', input);
    input.dispatchEvent(new Event('input', { bubbles: true }));
    await Promise.resolve();
    await press('Send');
    return { agent, reads, press };
  }

  it('streams a reply and asks before it pays, with no element defined', async () => {
    const { agent, reads, press } = await start([
      ['One moment.', { tool: 'confirmPayment', args: { euros: 12 } }],
      'Thanks.',
    ]);
    await reads('HiOne moment.Pay €12?');
    await press('Yes');
    await reads('paidThanks.');
    expect(resultsOf(agent.requests[1])).to.eql(['paid']);
    expect(customElements.get('copilot-chat')).to.equal(undefined);
  });

  it('runs a tool that needs approval once the person has agreed', async () => {
    const { agent, reads, press } = await start([[{ tool: 'wipe' }], 'Gone.']);
    await reads('Allow wipe?');
    await press('Yes');
    await reads('wipedGone.');
    expect(resultsOf(agent.requests[1])).to.eql(['wiped']);
  });

  it("shows a server's call, one that failed, and one that was stopped", async () => {
    const invalid = { tool: 'confirmPayment', args: { euros: 'many' } };
    const { reads, press } = await start([
      [{ tool: 'search', result: 'ok' }, invalid],
      [{ tool: 'slow' }, { pause: true }],
    ]);
    await reads('search: completeconfirmPayment failed: ');
    await reads('slow: executing');
    await press('Stop');
    await reads('slow cancelled: ');
  });

  it('answers interrupts one after the other', async () => {
    const interrupt = [
      { id: 'a', message: 'Delete it?' },
      { id: 'b', message: 'Tell Ada?' },
    ];
    const { agent, reads, press } = await start([[{ interrupt }], 'Deleted.']);
    await reads('Delete it?');
    await press('Yes');
    await reads('Tell Ada?');
    await press('No');
    await reads('Deleted.');
    expect(agent.requests[1].resume.map(({ status }) => status)).to.eql(['resolved', 'cancelled']);
  });

  it('shows why a run failed, and retries', async () => {
    const { reads, press } = await start([[{ error: 'Overloaded' }], 'Hello.']);
    await reads('Overloaded');
    await press('Retry');
    await reads('Hello.');
  });
});
