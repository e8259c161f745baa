import { ContextConsumer } from '@lit/context';
import { sendKeys, setViewport } from '@web/test-runner-commands';
import { expect } from 'chai';
import { html, LitElement } from 'lit';
import { Provider } from '../../../src/headless/provider.js';
import { defineElements } from '../../../src/elements/define.js';
import { defaultLabels } from '../../../src/elements/labels.js';
import { withPartLabels } from '../../../src/elements/chat/part-labels.js';
import { SHARED_OPTIONS, VIEW_OPTIONS } from '../../../src/elements/options.js';
import * as entry from '../../../src/index.js';
import { CopilotChat, RegistryController, registryContext } from '../../../src/index.js';
import { ScriptedAgent } from '../../../src/testing/index.js';
import {
  all,
  buttons,
  define,
  finishedCall,
  focused,
  history,
  mountChat,
  nextTask,
  part,
  press,
  record,
  saidIn,
  stage,
  textOf,
  texts,
  type,
  until,
} from './harness.js';

const toolNames = (agent: ScriptedAgent) => agent.requests.at(-1)!.tools.map(({ name }) => name);
const tool = (name: string) => ({ name, description: name, handler: () => 'done' });

describe('the package', () => {
  it('exports the classes, the statuses and the context, and nothing else', () => {
    expect(Object.keys(entry)).to.have.members([
      'CopilotChat',
      'CopilotProvider',
      'CopilotToolRenderer',
      'RegistryController',
      'ToolCallStatus',
      'registryContext',
    ]);
  });

  it('leaves tags that are taken as they are', () => {
    defineElements();
    expect(customElements.get('copilot-chat')).to.equal(CopilotChat);
  });

  it('lists every property and attribute for the adapters', () => {
    const options = { ...SHARED_OPTIONS, ...VIEW_OPTIONS };
    expect(CopilotChat.observedAttributes).to.have.members(Object.values(options).filter(Boolean));
    expect([...CopilotChat.elementProperties.keys()]).to.have.members([
      ...Object.keys(options),
      'conversation',
      'provider',
    ]);
  });
});

describe('properties', () => {
  it('connects by attributes, and applies a change from the next request', async () => {
    stage.innerHTML = '<copilot-chat agent-url="/one" credentials="include" thread-id="t1"></copilot-chat>';
    const chat = stage.querySelector('copilot-chat')!;
    const seen: unknown[] = [];
    chat.fetch = async (url, init) => {
      const { threadId, forwardedProps } = JSON.parse(init.body as string);
      seen.push([url, init.credentials, new Headers(init.headers).get('x-key'), threadId, forwardedProps]);
      return new Response('data: {"type":"RUN_FINISHED"}\n\n', {
        headers: { 'content-type': 'text/event-stream' },
      });
    };
    await chat.send('one');
    chat.setAttribute('agent-url', '/two');
    chat.headers = async () => ({ 'x-key': 'k' });
    chat.forwardedProps = { plan: 'pro' };
    await chat.run({ forwardedProps: { once: true } });
    expect(seen).to.deep.equal([
      ['/one', 'include', null, 't1', {}],
      ['/two', 'include', 'k', 't1', { plan: 'pro', once: true }],
    ]);
  });

  it('takes properties that were set before the upgrade', async () => {
    const agent = new ScriptedAgent(['Hello']);
    const chat = document.implementation.createHTMLDocument().createElement('copilot-chat');
    Object.assign(chat, {
      messages: history(2),
      state: { step: 1 },
      threadId: 'early',
      agent,
      labels: { send: 'Go' },
    });
    stage.append(chat);
    expect(chat.messages).to.deep.equal(history(2));
    await chat.send('Hi');
    expect(agent.requests[0]).to.deep.include({ threadId: 'early', state: { step: 1 } });
    expect(saidIn(agent.requests[0])).to.deep.equal(['Message 0', 'Message 1', 'Hi']);
    expect(buttons(chat, 'Go')).to.have.length(1);
  });

  it('replaces the history with new messages, but ignores its own', async () => {
    const { chat, agent } = mountChat([[{ text: ['Half', { pause: true }] }]]);
    void chat.send('Hi');
    await agent.paused();
    const own = chat.messages;
    chat.messages = own;
    expect(chat.status).to.equal('running');
    chat.messages = [{ id: 's', role: 'system', content: 'Secret' }, ...history(2)];
    await chat.updateComplete;
    expect(chat.status).to.equal('idle');
    expect(textOf(all(chat, '.rows')[0])).to.equal('Message 0 Message 1');
  });

  it('loses nothing to equal options, a new theme or a move in the middle of a reply', async () => {
    const { chat, agent } = mountChat([
      [{ tool: 'form', result: 'ok' }, { text: ['One', { pause: true }, ' two'] }],
    ]);
    chat.registerRenderTool({ name: 'form', render: () => html`<input />` });
    void chat.send('Hi');
    await agent.paused();
    await type(chat, 'draft');
    await chat.updateComplete;
    const [input, paragraph] = [chat.querySelector('input'), all(chat, '.markdown p')[0]];
    for (let i = 0; i < 100; i++) {
      Object.assign(chat, {
        headers: { a: 'b' },
        labels: { stop: 'Halt' },
        suggestions: ['x'],
        messages: chat.messages,
      });
      await chat.updateComplete;
    }
    chat.style.colorScheme = 'dark';
    stage.appendChild(document.createElement('div')).append(chat);
    await nextTask();
    agent.resume();
    await until(() => textOf(paragraph) === 'One two' && chat.status === 'idle');
    expect(paragraph.isConnected && input!.isConnected).to.equal(true);
    expect(part(chat, 'input').value).to.equal('draft');
    expect(agent.requests).to.have.length(1);
  });

  it('aborts a handler when it stays out of the page, and draws the thread again on its return', async () => {
    const { chat } = mountChat([['Wait', { tool: 'slow' }]]);
    let signal: AbortSignal | undefined;
    chat.registerFrontendTool({
      name: 'slow',
      handler: (_, context) => new Promise(() => (signal = context.signal)),
    });
    void chat.send('Hi');
    await until(() => signal);
    chat.remove();
    await until(() => signal!.aborted);
    stage.append(chat);
    await until(() => textOf(part(chat, 'card')).includes('Cancelled'));
    expect(texts(chat, 'assistant-message')).to.deep.equal(['Wait']);
  });

  it('takes every string from labels, at any time', async () => {
    const { chat } = mountChat(
      [[{ reasoning: '1' }, { tool: '2', result: '3' }, '```\n4\n```', { error: '5' }]],
      { layout: 'popup', open: true, threadList: true, feedback: true, allowAttachments: true },
    );
    await chat.send('6');
    await chat.updateComplete;
    chat.labels = Object.fromEntries(Object.keys(withPartLabels(defaultLabels)).map((key) => [key, '§']));
    await chat.updateComplete;
    const attributes = all(chat, '*').flatMap((node) =>
      ['aria-label', 'title', 'placeholder'].map((name) => node.getAttribute(name)),
    );
    expect(attributes.join('') + textOf(part(chat, 'panel')))
      .to.include('§')
      .and.not.match(/[a-z]/i);
  });

  it('sets the level of headings', async () => {
    const { chat } = mountChat([], { messages: history(2, () => '# Top\n## Next') });
    const levels = () => all(chat, '.markdown > *').map(({ localName }) => localName);
    await chat.updateComplete;
    expect(levels()).to.deep.equal(['h3', 'h4']);
    chat.setAttribute('heading-level', '2');
    await chat.updateComplete;
    expect(levels()).to.deep.equal(['h2', 'h3']);
  });
});

describe('methods and events', () => {
  it('tells of a turn from outside a shadow root, but not of each delta as a message', async () => {
    const outer = stage.appendChild(document.createElement('div'));
    const inner = outer.attachShadow({ mode: 'open' }).appendChild(document.createElement('div'));
    const { chat } = mountChat([[{ state: { n: 1 } }, 'word '.repeat(50), { type: 'NOVEL' }]], {}, inner);
    const [submits, statuses, states, events, lists, warnings] = [
      'submit',
      'status',
      'state',
      'event',
      'messages',
      'warning',
    ].map((name) => record(stage, `copilot-${name}`));
    await chat.send('Hi');
    expect(submits).to.deep.equal([{ text: 'Hi', content: 'Hi' }]);
    expect(statuses).to.deep.equal([{ status: 'running' }, { status: 'idle' }]);
    expect(states).to.deep.equal([{ state: { n: 1 } }]);
    expect(events!.filter(({ event }) => event.type === 'TEXT_MESSAGE_CONTENT').length).to.be.at.least(50);
    expect(lists!.length).to.be.within(2, 5);
    expect(lists!.at(-1).messages).to.equal(chat.messages);
    expect(warnings!.map(({ code }) => code)).to.deep.equal(['unknown-event']);
  });

  it('keeps a message back when copilot-submit is cancelled', async () => {
    const { chat, agent } = mountChat([], { suggestions: ['Offer'] });
    const submits = record(chat, 'copilot-submit');
    chat.addEventListener('copilot-submit', (event) => event.preventDefault());
    await chat.send('Method');
    await press(chat, 'Offer');
    await type(chat, 'Typed');
    await sendKeys({ press: 'Enter' });
    expect(submits.map(({ text }) => text)).to.deep.equal(['Method', 'Offer', 'Typed']);
    expect(part(chat, 'input').value).to.equal('Typed');
    expect(agent.requests).to.have.length(0);
  });

  it('rejects what is no message', async () => {
    const error = await mountChat()
      .chat.send(7 as never)
      .catch((thrown) => thrown);
    expect(error).to.be.instanceOf(TypeError);
  });

  it('names a failure, keeps the cut-off text, and offers Retry', async () => {
    const { chat } = mountChat([
      [{ type: 'TEXT_MESSAGE_CHUNK', messageId: 'a', delta: 'Half' }, { error: '<b>Overloaded</b>' }],
      'Whole',
    ]);
    const errors = record(chat, 'copilot-error');
    await chat.send('Hi');
    await chat.updateComplete;
    expect(errors.map(({ code }) => code)).to.deep.equal(['run-failed']);
    expect(all(chat, '[role=alert]').map(textOf)).to.deep.equal(['Something went wrong <b>Overloaded</b>']);
    expect(textOf(part(chat, 'transcript'))).to.match(/Half\s*This reply was interrupted/);
    await press(chat, 'Retry');
    await until(() => texts(chat, 'assistant-message').includes('Whole'));
    expect(all(chat, '[role=alert]')).to.have.length(0);
  });

  it('says so when it has no agent, and retries once it has', async () => {
    const { chat, agent } = mountChat(['Hello'], { agent: undefined });
    await chat.send('Hi');
    await until(() => textOf(part(chat, 'notice')).includes('agent-url'));
    chat.agent = agent;
    chat.retry();
    await until(() => texts(chat, 'assistant-message').includes('Hello'));
  });

  it('pauses at the cap on follow-ups, and offers Continue', async () => {
    const { chat, agent } = mountChat(() => [{ tool: 'again' }]);
    chat.setAttribute('max-follow-ups', '1');
    chat.registerFrontendTool(tool('again'));
    await chat.send('Go');
    expect([chat.status, agent.requests.length]).to.deep.equal(['idle', 2]);
    await press(chat, 'Continue');
    await until(() => agent.requests.length > 2);
  });

  it('shows its status to CSS', async () => {
    const { chat, agent } = mountChat([[{ pause: true }]]);
    void chat.send('Hi');
    await agent.paused();
    expect(chat.matches(':state(running)')).to.equal(true);
    chat.stop();
    await chat.updateComplete;
    expect(chat.matches(':state(running)')).to.equal(false);
  });
});

describe('threads', () => {
  async function twoThreads() {
    const { chat } = mountChat(() => 'Sure', { threadList: true, threadId: 'first' });
    await chat.send('About Oslo');
    const { updatedAt } = (await chat.listThreads())[0]!;
    await until(() => Date.now() > updatedAt);
    await press(chat, 'New conversation');
    await chat.send('About Rome');
    return chat;
  }
  const titles = (chat: CopilotChat) => all(chat, '.thread > span').map(textOf).join();

  it('switches, lists, deletes and clears', async () => {
    const chat = await twoThreads();
    const second = chat.threadId;
    const switches = record(chat, 'copilot-thread');
    chat.setAttribute('thread-id', 'first');
    await chat.updateComplete;
    expect(switches).to.deep.equal([{ threadId: 'first' }]);
    expect(texts(chat, 'user-message')).to.deep.equal(['About Oslo']);
    await chat.deleteThread(second);
    expect((await chat.listThreads()).map(({ id }) => id)).to.deep.equal(['first']);
    await chat.clearThreads();
    await chat.updateComplete;
    expect(await chat.listThreads()).to.deep.equal([]);
    expect(part(chat, 'empty').hidden).to.equal(false);
  });

  it('offers them newest first in a panel, where deleting takes two presses', async () => {
    const chat = await twoThreads();
    await press(chat, 'Conversations');
    await until(() => titles(chat) === 'About Rome,About Oslo');
    await press(chat, 'Delete About Oslo');
    expect(await chat.listThreads()).to.have.length(2);
    await press(chat, 'Delete');
    await until(() => titles(chat) === 'About Rome');
    await until(() => focused(chat) === buttons(chat, 'Conversations')[0]);
    await sendKeys({ press: 'Escape' });
    expect(part(chat, 'thread-list')).to.equal(undefined);
  });

  it('opens the one that is picked', async () => {
    const chat = await twoThreads();
    await press(chat, 'Conversations');
    (await until(() => all(chat, '.thread')[1])).click();
    await until(() => texts(chat, 'user-message').join() === 'About Oslo');
    expect(focused(chat) === part(chat, 'input')).to.equal(true);
  });

  it('says when it is not saving, and goes on', async () => {
    const { put, add } = IDBObjectStore.prototype;
    IDBObjectStore.prototype.put = IDBObjectStore.prototype.add = () => {
      throw new DOMException('Full', 'QuotaExceededError');
    };
    try {
      const { chat } = mountChat(['Hello'], { persist: crypto.randomUUID() });
      await chat.send('Hi');
      await until(() => texts(chat, 'notice').join() === 'This conversation is not being saved.');
      expect(texts(chat, 'assistant-message')).to.deep.equal(['Hello']);
    } finally {
      Object.assign(IDBObjectStore.prototype, { put, add });
    }
  });
});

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

describe('layout and looks', () => {
  afterEach(() => setViewport({ width: 800, height: 600 }));

  for (const layout of ['popup', 'sidebar'] as const) {
    it(`opens and closes a ${layout} by keyboard, and fits 320 pixels`, async () => {
      await setViewport({ width: 320, height: 560 });
      const { chat } = mountChat([], {
        layout,
        messages: history(2, () => `${'long'.repeat(60)}\n\n    ${'code '.repeat(60)}`),
      });
      const toggles = record(chat, 'copilot-toggle');
      chat.focus();
      await until(() => focused(chat));
      await sendKeys({ press: 'Enter' });
      await chat.updateComplete;
      expect(chat.hasAttribute('open') && focused(chat) === part(chat, 'input')).to.equal(true);
      const { left, right, top, bottom } = part(chat, 'panel').getBoundingClientRect();
      expect([left, right, top, bottom]).to.deep.equal([0, innerWidth, 0, innerHeight]);
      expect(part(chat, 'transcript').scrollWidth).to.be.at.most(innerWidth);
      await sendKeys({ press: 'Escape' });
      expect(!chat.hasAttribute('open') && focused(chat) === part(chat, 'launcher')).to.equal(true);
      expect(toggles).to.deep.equal([{ open: true }, { open: false }]);
    });
  }

  it('keeps an open panel above a phone’s keyboard', async () => {
    const { chat } = mountChat([], { layout: 'sidebar', open: true });
    await chat.updateComplete;
    Object.defineProperty(visualViewport, 'height', { value: 300, configurable: true });
    visualViewport!.dispatchEvent(new Event('resize'));
    delete (visualViewport as any).height;
    expect(part(chat, 'panel').getBoundingClientRect().bottom).to.equal(300);
  });

  it('fills a parent that has a height, and otherwise has one of its own', () => {
    stage.innerHTML =
      '<div style="height: 300px"><copilot-chat></copilot-chat></div><copilot-chat></copilot-chat>';
    const heights = [...stage.querySelectorAll('copilot-chat')].map(
      (chat) => part(chat, 'panel').offsetHeight,
    );
    expect(heights[0]).to.equal(300);
    expect(heights[1]).to.be.at.least(500);
  });

  it('shows its slots, and the empty one only while the thread is empty', async () => {
    const { chat } = mountChat(['Hello']);
    chat.innerHTML = '<b slot="header">H</b><b slot="empty">E</b><b slot="footer">F</b>';
    const shown = () =>
      [...chat.children]
        .filter((child) => child.checkVisibility())
        .map(textOf)
        .join('');
    expect(shown()).to.equal('HEF');
    await chat.send('Hi');
    await chat.updateComplete;
    expect(shown()).to.equal('HF');
  });

  it('follows color-scheme and tokens, and adds no style to the page', async () => {
    const { chat } = mountChat(['`code`']);
    await chat.send('Hi');
    const background = () => getComputedStyle(part(chat, 'panel')).backgroundColor;
    expect(background()).to.equal('rgb(255, 255, 255)');
    chat.style.colorScheme = 'dark';
    expect(background()).to.equal('rgb(23, 24, 28)');
    chat.style.setProperty('--copilot-background', 'rgb(1, 2, 3)');
    expect(background()).to.equal('rgb(1, 2, 3)');
    expect(document.styleSheets.length + document.adoptedStyleSheets.length).to.equal(0);
  });
});
