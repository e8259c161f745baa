// What the CopilotChat components of React and Vue owe to the element.
import { expect } from 'chai';
import { CHAT_EVENTS, CHAT_SLOTS, SHARED_OPTIONS, VIEW_OPTIONS } from '../../../src/elements/options.js';
import { CopilotChat } from '../../../src/index.js';
import { MemoryStore } from '../../../src/storage/memory.js';
import { ScriptedAgent } from '../../../src/testing/index.js';
import { $, container, deepText, settle, until } from './support.js';

/** Renders a CopilotChat, or renders it again. `slots` become paragraphs, and `provider` is a provider's props. */
export type Show = (props: any, extras?: { slots?: string[]; provider?: any }) => Promise<void>;

const SAMPLES = {
  agentUrl: '/agent',
  protocol: 'ai-sdk',
  resume: true,
  forkThreads: true,
  upload: async () => ({ url: '/files/1' }),
  runtimeUrl: '/runtime',
  agentId: 'support',
  agent: new ScriptedAgent([]),
  headers: () => ({}),
  credentials: 'include',
  fetch: async () => new Response(),
  forwardedProps: { plan: 'pro' },
  persist: false,
  threadStore: new MemoryStore(),
  maxFollowUps: 3,
  toolCallDisplay: 'separate',
  mediaOrigins: 'self',
  a2ui: false,
  openGenerativeUI: false,
  mcpApps: false,
  locale: 'en-GB',
  sandboxUrl: '/sandbox.html',
  threadId: 'thread-1',
  messages: [{ id: 'm1', role: 'user', content: 'Hello' }],
  state: { count: 1 },
  draft: { text: 'Dear', attachments: [] },
  layout: 'sidebar',
  open: true,
  threadList: true,
  allowAttachments: 'image/*',
  feedback: true,
  suggestions: ['Try this'],
  labels: { send: 'Go' },
  showSteps: true,
  headingLevel: 4,
  math: 'off',
};

const listenerName = (type) => `on-${type}`.replace(/-(.)/g, (_, letter) => letter.toUpperCase());
const chat = () => $<CopilotChat>('copilot-chat');

export function chatPropsSuite(create: (parent: HTMLElement) => Show) {
  describe('CopilotChat', () => {
    let show: Show;
    beforeEach(() => void (show = create(container())));

    it("has a sample here, and an entry in the tags' types, for every property of the element", () => {
      const declared = [...CopilotChat.elementProperties]
        .filter(([name]) => name !== 'conversation' && name !== 'provider')
        .map(([name, { attribute = true }]) => [name, attribute === true ? name : attribute]);
      expect({ ...SHARED_OPTIONS, ...VIEW_OPTIONS }).to.eql(Object.fromEntries(declared));
      expect(SAMPLES).to.have.keys(declared.map(([name]) => name));
    });

    for (const provider of [undefined, {}]) {
      it(`passes on every option ${provider ? 'under a' : 'without a'} provider, and takes them back`, async () => {
        await show(SAMPLES, { provider });
        for (const [name, value] of Object.entries(SAMPLES)) expect(chat()[name], name).to.eql(value);
        await show({ agentId: 'support' }, { provider });
        expect([chat().agent, chat().labels, chat().maxFollowUps, !!chat().open]).to.eql([
          undefined,
          undefined,
          undefined,
          false,
        ]);
        expect(chat().threadId).not.to.equal('thread-1');
      });
    }

    it('calls the latest listener of every event, once', async () => {
      const heard = [];
      const listeners = (tag) =>
        Object.fromEntries(
          CHAT_EVENTS.map((type) => [listenerName(type), (event) => heard.push(`${tag} ${event.type}`)]),
        );
      await show(listeners('old'));
      await show(listeners('new'));
      heard.length = 0;
      for (const type of CHAT_EVENTS) chat().dispatchEvent(new CustomEvent(type));
      expect(heard).to.eql(CHAT_EVENTS.map((type) => `new ${type}`));
    });

    it('lets a listener keep a message back', async () => {
      const agent = new ScriptedAgent([]);
      await show({ agent, onCopilotSubmit: (event) => event.preventDefault() });
      await chat().send('Hi');
      expect(agent.requests).to.eql([]);
    });

    it('fills every slot, and passes on ordinary attributes', async () => {
      await show(
        { id: 'help', 'aria-label': 'Help', style: { height: '300px' } },
        { slots: [...CHAT_SLOTS] },
      );
      await chat().updateComplete;
      const named = [...chat().shadowRoot.querySelectorAll('slot')].filter(({ name }) => name);
      expect(named.map(({ name }) => name)).to.have.members(CHAT_SLOTS);
      for (const slot of named) expect(slot.assignedElements()[0].textContent).to.equal(slot.name);
      expect([chat().id, chat().ariaLabel, chat().style.height]).to.eql(['help', 'Help', '300px']);
    });

    it('takes its looks from the provider, and its own win', async () => {
      await show({ headingLevel: 2 }, { provider: { headingLevel: 5, feedback: true } });
      expect([chat().headingLevel, chat().feedback]).to.eql([2, true]);
      await show({}, { provider: { headingLevel: 6 } });
      await until(() => chat().headingLevel === 6 && !chat().feedback);
    });

    it('loses nothing to a hundred renders with fresh, equal props', async () => {
      const agent = new ScriptedAgent([[{ text: ['One ', { pause: true }, 'two'] }]]);
      const render = () =>
        show(
          { messages: [], state: { n: 1 }, labels: {}, suggestions: ['a'] },
          { provider: { agent, headers: { a: 'b' } } },
        );
      await render();
      const sent = chat().send('Hi');
      await agent.paused();
      const draft = chat().shadowRoot.querySelector('textarea');
      draft.value = 'half a thought';
      draft.dispatchEvent(new Event('input', { bubbles: true }));
      for (let i = 0; i < 100; i++) await render();
      agent.resume();
      await sent;
      await until(() => deepText(chat()).includes('One two'));
      expect(chat().messages.map(({ content }) => content)).to.eql(['Hi', 'One two']);
      expect([chat().shadowRoot.querySelector('textarea').value, agent.requests.length]).to.eql([
        'half a thought',
        1,
      ]);
    });

    it('keeps what has been typed when an equal draft is passed again, and takes a new one', async () => {
      await show({ draft: { text: 'Prefilled', attachments: [] } });
      const composer = await until(() => chat().shadowRoot.querySelector('textarea'));
      await until(() => composer.value === 'Prefilled');
      composer.value = 'Prefilled, and more';
      composer.dispatchEvent(new Event('input', { bubbles: true }));
      await show({ draft: { text: 'Prefilled', attachments: [] } });
      await settle();
      expect([composer.value, chat().draft.text]).to.eql(['Prefilled, and more', 'Prefilled, and more']);
      await show({ draft: { text: 'Another' } });
      await until(() => composer.value === 'Another');
    });

    it('can have its messages held by the host', async () => {
      const agent = new ScriptedAgent([['Hello', { tool: 'look', result: 'ok' }, 'there']], { delay: 1 });
      const onCopilotMessages = ({ detail }) => show({ agent, messages: detail.messages, onCopilotMessages });
      await show({ agent, messages: [], onCopilotMessages });
      await chat().send('Hi');
      await settle();
      expect(chat().messages.at(-1).content).to.equal('there');
    });

    it("shows each agent's own conversation", async () => {
      const provider = { agent: new ScriptedAgent(() => 'Hello') };
      await show({}, { provider });
      await chat().send('To the first');
      await show({}, { provider: { ...provider, agentId: 'second' } });
      expect(chat().messages).to.eql([]);
      await show({ agentId: 'default' }, { provider: { ...provider, agentId: 'second' } });
      expect(chat().messages[0].content).to.equal('To the first');
    });
  });
}
