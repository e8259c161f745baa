import { expect } from 'chai';
import { html } from 'lit';
import { defaultLabels } from '../../../src/elements/labels.js';
import { ScriptedAgent } from '../../../src/testing/index.js';
import {
  all,
  buttons,
  history,
  mountChat,
  nextTask,
  part,
  saidIn,
  stage,
  textOf,
  texts,
  type,
  until,
} from './harness.js';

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
    chat.labels = Object.fromEntries(Object.keys(defaultLabels).map((key) => [key, '§']));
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
