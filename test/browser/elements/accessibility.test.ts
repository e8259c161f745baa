import { emulateMedia, sendKeys } from '@web/test-runner-commands';
import 'axe-core/axe.min.js';
import { expect } from 'chai';
import { html } from 'lit';
import type { CopilotChat } from '../../../src/index.js';
import {
  all,
  focused,
  history,
  mountChat,
  nextFrame,
  part,
  press,
  stage,
  textOf,
  type,
  until,
} from './harness.js';

declare const axe: typeof import('axe-core');

const pause = { pause: true } as const;
const MARKDOWN =
  '# Plan\n\n[Link](/a) `code` ![Map](https://example.com/a.png)\n\n- [x] Done\n\n```js\nlet a = 1; // one\n```\n\n| A |\n|---|\n| 1 |';
const approval = {
  name: 'ask',
  render: ({ respond, result }: any) => result ?? html`<button @click=${() => respond('Yes')}>Yes</button>`,
};

async function after(steps: any[], properties: Partial<CopilotChat> = {}) {
  const { chat, agent } = mountChat([steps], properties);
  chat.registerHumanInTheLoop(approval);
  await Promise.race([chat.send('Hi'), steps.includes(pause) ? agent.paused() : new Promise(() => {})]);
  await chat.updateComplete;
  return chat;
}

const STATES: Record<string, () => Promise<CopilotChat>> = {
  empty: async () => mountChat([], { suggestions: ['Plan a trip'], allowAttachments: true }).chat,
  async branches() {
    const { chat } = mountChat(['Edited', 'Again'], { messages: history(2) });
    await chat.edit(chat.turns[0]!.id, 'Changed');
    await chat.regenerate();
    await until(() => all(chat, '[part=branch-switcher]').length === 2);
    await press(chat, 'Delete this version');
    return chat;
  },
  async uploads() {
    const upload = ({ name }: File, { onProgress }: any) =>
      new Promise<never>((_, reject) => (name === 'bad.txt' ? reject(new Error('No')) : onProgress(0.4)));
    const { chat } = mountChat([], { upload });
    void chat.attach([new File(['a'], 'slow.txt'), new File(['b'], 'bad.txt')]);
    await until(() => all(chat, '.failed.file')[0] && all(chat, 'progress[value]')[0]);
    return chat;
  },
  async streaming() {
    const chat = await after(['Looking', { tool: 'search' }, pause]);
    void chat.send('Queued');
    return chat;
  },
  async finished() {
    const chat = await after([{ reasoning: 'Hm' }, { tool: 'search', result: 'ok' }, MARKDOWN], {
      feedback: true,
    });
    chat.style.height = '1000px';
    for (const details of all(chat, 'details')) details.open = true;
    return chat;
  },
  error: () =>
    after([
      { tool: 'search' },
      { type: 'TEXT_MESSAGE_CHUNK', messageId: 'a', delta: 'Half' },
      { error: 'Overloaded' },
    ]),
  approval: () => after([{ tool: 'ask' }]),
  interrupt() {
    const properties = {
      name: { type: 'string', description: 'In full' },
      seat: { enum: ['a'] },
      pets: { type: 'boolean' },
      extras: { items: { enum: ['a', 'b'] } },
    };
    return after([{ interrupt: { message: 'Who?', responseSchema: { properties } } }]);
  },
  async 'thread list'() {
    const chat = await after(['Hello'], { threadList: true });
    await press(chat, 'Conversations');
    await press(chat, 'Delete Hi');
    return chat;
  },
  async 'editing a message with a file'() {
    const file = { type: 'document', source: { type: 'url', value: 'https://example.com/a.pdf' } } as const;
    const { chat } = mountChat([], {
      messages: [{ id: 'u', role: 'user', content: [{ type: 'text', text: 'See' }, file] }],
    });
    await press(chat, 'Edit message');
    return chat;
  },
  async sources() {
    const source = (id: string, content: object) => ({ activity: 'copilot-chat.source', id, content });
    const chat = await after([
      'See',
      source('a', { title: 'Guide', url: 'https://example.com/' }),
      source('b', { title: 'Notes' }),
    ]);
    await until(() => part(chat, 'sources'));
    return chat;
  },
  async 'maths, footnotes and a message renderer'() {
    const chat = await after(['Half[^1] is $1/2$.\n\n$$x^2$$\n\n[^1]: Roughly.']);
    chat.registerMessageRenderer({ position: 'before', render: ({ role }) => html`<b>${role}</b>` });
    await until(() => all(chat, 'math').length === 2 && chat.querySelector('b'));
    return chat;
  },
  async 'trigger list'() {
    const { chat } = mountChat();
    const people = Array.from({ length: 20 }, (_, index) => ({
      label: `Ada ${index}`,
      description: 'Sales',
    }));
    chat.registerTrigger({ character: '@', search: () => people });
    await type(chat, '@');
    await until(() => part(chat, 'trigger-list'));
    return chat;
  },
  'closed popup': async () => mountChat([], { layout: 'popup' }).chat,
  popup: () => after(['Hello'], { layout: 'popup', open: true }),
  sidebar: () => after(['Hello'], { layout: 'sidebar', open: true }),
};

describe('axe', () => {
  afterEach(() => document.documentElement.removeAttribute('style'));

  for (const [name, reach] of Object.entries(STATES)) {
    it(`finds nothing in light, dark or Arabic: ${name}`, async () => {
      const chat = await reach();
      await chat.updateComplete;
      for (const [scheme, locale] of [['light'], ['dark'], ['light', 'ar']]) {
        chat.locale = locale;
        await chat.updateComplete;
        document.documentElement.style.cssText = `color-scheme: ${scheme}; background: Canvas`;
        await nextFrame();
        const { violations, passes } = await axe.run(stage, { rules: { 'target-size': { enabled: true } } });
        expect(
          violations.flatMap(({ id, nodes }) =>
            nodes.map((node) => `${scheme} ${chat.locale} ${id}: ${node.html} ${node.failureSummary}`),
          ),
        ).to.deep.equal([]);
        expect(passes.map(({ id }) => id)).to.include('button-name');
      }
    });
  }
});

describe('announcements and focus', () => {
  function listen(chat: CopilotChat) {
    const spoken: string[] = [];
    new MutationObserver((records) =>
      spoken.push(...records.flatMap(({ addedNodes }) => [...addedNodes].map(textOf))),
    ).observe(all(chat, '[aria-live=polite]')[0], { childList: true });
    return spoken;
  }

  it('speaks of a start, an approval and an end once each, and never drops the focus', async () => {
    const { chat } = mountChat([['word '.repeat(200), { tool: 'ask' }], 'Thanks']);
    chat.registerHumanInTheLoop(approval);
    const spoken = listen(chat);
    await type(chat, 'Hi');
    await sendKeys({ press: 'Enter' });
    await until(() => chat.status === 'waiting');
    await chat.updateComplete;
    expect(focused(chat) === part(chat, 'input')).to.equal(true);
    await sendKeys({ down: 'Shift' });
    await sendKeys({ press: 'Tab' });
    await sendKeys({ up: 'Shift' });
    expect(document.activeElement!.textContent).to.equal('Yes');
    await sendKeys({ press: 'Enter' });
    await until(() => chat.status === 'idle' && focused(chat) === part(chat, 'input'));
    expect(spoken).to.deep.equal([
      'The assistant is replying.',
      'Approval needed.',
      'The assistant is replying.',
      'The reply is finished.',
    ]);
    expect(part(chat, 'transcript').getAttribute('aria-live')).to.equal('off');
  });

  it('speaks of a failure through one alert', async () => {
    const { chat } = mountChat([[{ error: 'Overloaded' }]]);
    const spoken = listen(chat);
    await chat.send('Hi');
    await chat.updateComplete;
    expect([spoken, all(chat, '[role=alert]').length]).to.deep.equal([['The assistant is replying.'], 1]);
  });

  it('says nothing of restored history', async () => {
    const persist = crypto.randomUUID();
    const first = await after(['Hello', { tool: 'ask' }], { persist });
    await until(
      async () => (await mountChat([], { persist }, document.createElement('div')).chat.listThreads()).length,
    );
    first.remove();
    const { chat } = mountChat([], { persist, threadId: first.threadId });
    chat.registerHumanInTheLoop(approval);
    const spoken = listen(chat);
    await until(() => chat.status === 'waiting' && chat.querySelector('button'));
    expect(spoken).to.deep.equal([]);
  });

  it('moves the focus to the composer when Stop goes away', async () => {
    const chat = await after([pause]);
    await press(chat, 'Stop');
    await until(() => focused(chat) === part(chat, 'input'));
  });

  it('moves the focus to the composer when an answered card takes no more input', async () => {
    const { chat, agent } = mountChat([[{ tool: 'ask' }, { pause: true }]]);
    chat.registerHumanInTheLoop({
      name: 'ask',
      render: ({ respond }) => html`<button @click=${() => respond?.('Yes')}>Yes</button>`,
    });
    void chat.send('Hi');
    await agent.paused();
    await chat.updateComplete;
    chat.querySelector('button')!.focus();
    await sendKeys({ press: 'Enter' });
    await until(() => focused(chat) === part(chat, 'input'));
  });

  it('never takes the focus from the page', async () => {
    const outside = stage.appendChild(document.createElement('input'));
    const { chat, agent } = mountChat([[pause, { interrupt: {} }]], {
      messages: history(2),
      layout: 'popup',
      open: true,
    });
    const sent = chat.send('Hi');
    await agent.paused();
    await chat.updateComplete;
    part(chat, 'stop-button').focus();
    outside.focus();
    agent.resume();
    await sent;
    chat.stop();
    await chat.updateComplete;
    await nextFrame();
    expect(document.activeElement === outside).to.equal(true);
  });

  it('keeps still for those who ask for less motion', async function () {
    if (navigator.userAgent.includes('Firefox')) this.skip(); // The runner cannot emulate media there.
    const chat = await after([{ tool: 'search' }, pause]);
    expect(chat.shadowRoot!.getAnimations()).not.to.have.length(0);
    await emulateMedia({ reducedMotion: 'reduce' });
    const { length } = chat.shadowRoot!.getAnimations();
    await emulateMedia({ reducedMotion: 'no-preference' });
    expect(length).to.equal(0);
  });
});
