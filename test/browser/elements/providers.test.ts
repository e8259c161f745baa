import { ContextConsumer } from '@lit/context';
import { expect } from 'chai';
import { LitElement } from 'lit';
import { Provider } from '../../../src/headless/provider.js';
import * as entry from '../../../src/index.js';
import { RegistryController, registryContext } from '../../../src/index.js';
import { ScriptedAgent } from '../../../src/testing/index.js';
import {
  define,
  finishedCall,
  history,
  mountChat,
  nextTask,
  record,
  saidIn,
  stage,
  textOf,
  texts,
  until,
} from './harness.js';

const toolNames = (agent: ScriptedAgent) => agent.requests.at(-1)!.tools.map(({ name }) => name);
const tool = (name: string) => ({ name, description: name, handler: () => 'done' });

describe('providers and context', () => {
  const provide = (properties = {}) =>
    stage.appendChild(Object.assign(document.createElement('copilot-provider'), properties));

  class ToolHost extends LitElement {
    tools = new RegistryController(this, (registry) => {
      registry.registerFrontendTool(tool('local'));
      registry.registerRenderTool({ name: 'shown', render: () => 'Drawn' });
      registry.addContext({ description: 'Where', value: 'here' });
    });
  }
  const toolHost = define(ToolHost);

  it('shares tools and options but no conversation, and lets a chat’s own values win', async () => {
    const shared = new ScriptedAgent(() => 'Shared');
    const provider = provide({ agent: shared, forwardedProps: { from: 'provider' } });
    provider.registerFrontendTool(tool('common'));
    const first = mountChat([], { agent: undefined }, provider);
    const second = mountChat(['Own'], { forwardedProps: { from: 'chat' } }, provider);
    await first.chat.send('One');
    await second.chat.send('Two');
    expect([toolNames(shared), toolNames(second.agent)]).to.deep.equal([['common'], ['common']]);
    expect(shared.requests[0]!.forwardedProps).to.deep.equal({ from: 'provider' });
    expect(second.agent.requests[0]!.forwardedProps).to.deep.equal({ from: 'chat' });
    expect(saidIn(second.agent.requests[0])).to.deep.equal(['Two']);
  });

  it('finds a provider that is upgraded later, and gives it up on leaving', async () => {
    const tag = 'late-provider';
    const provider: any = stage.appendChild(document.createElement(tag));
    const { chat, agent } = mountChat(() => 'Ok', {}, provider);
    chat.registerFrontendTool(tool('mine'));
    customElements.define(tag, class extends entry.CopilotProvider {});
    provider.registerFrontendTool(tool('theirs'));
    await chat.send('One');
    expect(toolNames(agent)).to.have.members(['mine', 'theirs']);
    stage.append(chat);
    await chat.send('Two');
    expect(toolNames(agent)).to.deep.equal(['mine']);
  });

  it('delivers a registry to the elements inside it', async () => {
    class Consumer extends LitElement {
      registry = new ContextConsumer(this, { context: registryContext });
    }
    const { chat, agent } = mountChat(['Ok']);
    const consumer = chat.appendChild(document.createElement(define(Consumer))) as Consumer;
    consumer.registry.value!.registerFrontendTool(tool('inside'));
    await chat.send('Hi');
    expect(toolNames(agent)).to.deep.equal(['inside']);
  });

  it('registers for a Lit host while it is connected, and keeps its renderers', async () => {
    const provider = provide();
    const host = provider.appendChild(document.createElement(toolHost));
    const { chat, agent } = mountChat(() => 'Ok', { messages: finishedCall('c', 'shown') }, provider);
    const offered = async () => (await chat.run(), [toolNames(agent), agent.requests.at(-1)!.context.length]);
    expect(await offered()).to.deep.equal([['local'], 1]);
    host.remove();
    expect(await offered()).to.deep.equal([[], 0]);
    expect(textOf(chat)).to.equal('Drawn');
    provider.append(host);
    expect(await offered()).to.deep.equal([['local'], 1]);
  });

  it('registers a renderer from markup alone', async () => {
    const card = define(
      class extends HTMLElement {
        set toolCall({ name }: any) {
          this.textContent = `Card of ${name}`;
        }
      },
    );
    stage.innerHTML = `<copilot-chat><copilot-tool-renderer name="a" element="${card}"></copilot-tool-renderer></copilot-chat>`;
    const chat = stage.querySelector('copilot-chat')!;
    const renderer = stage.querySelector('copilot-tool-renderer')!;
    chat.messages = [...finishedCall('1', 'a'), ...finishedCall('2', 'b')];
    await until(() => textOf(chat) === 'Card of a');
    renderer.name = 'b';
    await until(() => textOf(chat) === 'Card of b');
    renderer.remove();
    await nextTask();
    await chat.updateComplete;
    expect(textOf(chat)).to.equal('Card of b');
  });

  it('moves to a framework’s conversation after it was connected, with all that was set', async () => {
    const agent = new ScriptedAgent(['Hello']);
    const provider = new Provider({ agent });
    const { chat } = mountChat([], { agent: undefined, threadId: 'kept', messages: history(2) });
    chat.registerFrontendTool(tool('early'));
    const statuses = record(chat, 'copilot-status');
    Object.assign(chat, { conversation: provider.claim().conversation, provider });
    await provider.conversation().send('From a hook');
    await chat.updateComplete;
    expect(texts(chat, 'user-message')).to.deep.equal(['Message 0', 'From a hook']);
    expect([agent.requests[0]!.threadId, toolNames(agent), statuses.length]).to.deep.equal([
      'kept',
      ['early'],
      2,
    ]);
  });
});
