// What only the Vue adapter does.
import { expect } from 'chai';
import {
  createApp,
  createSSRApp,
  defineAsyncComponent,
  defineComponent,
  effectScope,
  h,
  isReactive,
  isRef,
  nextTick,
  reactive,
  ref,
} from 'vue';
import { renderToString } from 'vue/server-renderer';
import * as z from 'zod';
import type { CopilotChat as ChatElement } from '../../../src/index.js';
import { ScriptedAgent } from '../../../src/testing/index.js';
import * as api from '../../../src/adapters/vue/index.js';
import {
  $,
  container,
  deepText,
  expectNoise,
  resultsOf,
  seen,
  settle,
  shows,
  toolsOf,
  until,
} from './support.js';

import { mountApp, provided } from './vue-app.js';

const { CopilotChat, useAgent, useFrontendTool, useHumanInTheLoop, useRenderTool } = api;
const chat = () => document.querySelector('copilot-chat');

function start(script, setup) {
  const agent = new ScriptedAgent(script);
  return { agent, app: mountApp(provided({ agent }, setup)) };
}

export function vueOnlySuite() {
  describe('in Vue alone', () => {
    const look = [{ tool: 'look', args: { city: 'Oslo' }, result: 'Rain' }];

    it('gives a component only the props that it declares, however it declares them', async () => {
      const draw = ({ result, $attrs }) => h('output', `${result}${Object.keys($attrs ?? {})}`);
      const plain = { props: ['result'], render: draw };
      const kinds = {
        plain,
        inherited: {
          extends: { mixins: [{ props: { result: String, 'tool-call-id': String } }] },
          render: draw,
        },
        functional: Object.assign((props) => draw(props), { props: ['result'] }),
        lazy: defineAsyncComponent(async () => plain),
        none: { render: ({ $attrs }) => draw({ result: '', $attrs }) },
      };
      start([Object.keys(kinds).map((tool) => ({ tool, result: 'Rain' }))], () => {
        for (const [name, render] of Object.entries(kinds)) useRenderTool({ name, render });
      });
      await chat().send('Hi');
      await until(() => document.querySelectorAll('output').length === 5);
      await shows('output', 'Rain', 'Rain', 'Rain', 'Rain', '');
    });

    it('follows the refs that a function reads, and draws again when deps change', async () => {
      const [locale, version] = [ref('en'), ref(0)];
      let untracked = 'a';
      start([look], () => {
        const render = ({ parameters }) => h('output', `${locale.value} ${untracked} ${parameters.city}`);
        useRenderTool({ name: 'look', render }, [() => version.value]);
      });
      await chat().send('Hi');
      await shows('output', 'en a Oslo');
      const card = $('output');
      locale.value = 'nb';
      await shows('output', 'nb a Oslo');
      untracked = 'b';
      version.value++;
      await shows('output', 'nb b Oslo');
      expect($('output') === card).to.be.true;
    });

    it('keeps a question and its card when deps change', async () => {
      const version = ref(0);
      const { agent } = start([[{ tool: 'ask' }], 'Done'], () => {
        const render = ({ respond }) => h('input', { onClick: ({ target }) => respond(target.value) });
        useHumanInTheLoop({ name: 'ask', render }, [version]);
      });
      await chat().send('Hi');
      (await until(() => $<HTMLInputElement>('input'))).value = 'typed';
      version.value++;
      await settle();
      $('input').click();
      await until(() => resultsOf(agent.requests[1])[0] === 'typed');
    });

    it('follows a reactive name and an available getter, and cleans up with any scope', async () => {
      const admin = ref(false);
      const tool = reactive({
        name: 'one',
        parameters: z.object({ id: z.string() }),
        handler() {},
        get available() {
          return admin.value;
        },
      });
      const scope = effectScope();
      const { agent } = start(
        () => 'Hello',
        () => {
          scope.run(() => {
            useFrontendTool(tool);
            api.useAgentContext({ description: 'Admin', value: admin });
          });
        },
      );
      for (const change of [
        () => {},
        () => (admin.value = true),
        () => (tool.name = 'two'),
        () => scope.stop(),
      ]) {
        change();
        await nextTick();
        await chat().send('Hi');
      }
      expect(agent.requests.map(toolsOf)).to.eql([[], ['one'], ['two'], []]);
      expect(agent.requests.map(({ context }) => context[0]?.value)).to.eql([
        'false',
        'true',
        'true',
        undefined,
      ]);
    });

    it("goes on drawing a tool's calls as before when its composable takes another name", async () => {
      const drawnBy = (name) => ({ name, render: (call) => h('output', `${name} draws ${call.name}`) });
      const config = reactive(drawnBy('a'));
      start([['a', 'b'].map((tool) => ({ tool, result: 'ok' }))], () => useRenderTool(config));
      await chat().send('Hi');
      await shows('output', 'a draws a');
      Object.assign(config, drawnBy('b'));
      await shows('output', 'a draws a', 'b draws b');
    });

    it('follows a change inside a suggestion', async () => {
      const suggestions = reactive([{ title: 'Before', message: 'Hi' }]);
      mountApp(() => h(api.CopilotChat, { suggestions }));
      await until(() => deepText(chat()).includes('Before'));
      suggestions[0].title = 'After';
      await until(() => deepText(chat()).includes('After'));
    });

    it("puts a control itself into the composer's slot, where the chat can style it", async () => {
      const isShown = ref(false);
      const Picker = () => h('select');
      const controls = () => [isShown.value && h('button'), h(Picker)];
      mountApp(() => h(api.CopilotChat, null, { 'composer-end': controls }));
      const picker = $('select');
      isShown.value = true;
      await nextTick();
      expect([$('button').slot, picker.assignedSlot, picker.parentElement.slot]).to.eql([
        'composer-end',
        null,
        'composer-end',
      ]);
      expect(picker.isConnected).to.equal(true);
    });

    it('takes reactive objects anywhere, sends plain JSON, and changes none of them', async () => {
      const agent = new ScriptedAgent([
        [{ statePatch: [{ op: 'add', path: '/list/-', value: 2 }] }, { tool: 'read' }],
        'Done',
      ]);
      const data = reactive({
        agent,
        messages: [{ id: 'm', role: 'user', content: 'Old' }],
        state: { list: [1] },
        suggestions: [],
      });
      let handle;
      mountApp(
        provided({}, () => {
          useFrontendTool({ name: 'read', handler: () => reactive({ total: ref(3) }) });
          handle = useAgent().agent;
          return () => h(CopilotChat, { ...data });
        }),
      );
      await chat().send('Hi');
      expect(agent.requests[1].state).to.eql({ list: [1, 2] });
      expect(resultsOf(agent.requests[1])).to.eql(['{"total":3}']);
      expect([data.messages.length, data.state.list.length]).to.eql([1, 1]);
      expect([isRef(handle), isReactive(handle.value), handle.value.messages[0].content]).to.eql([
        true,
        false,
        'Old',
      ]);
      data.suggestions.push('Pushed');
      await until(() => deepText(chat()).includes('Pushed'));
    });

    for (const [name, Chat] of Object.entries({ CopilotChat, 'the bare tag': 'copilot-chat' })) {
      it(`keeps a run going when ${name} gets its own messages back through a deep ref`, async () => {
        const agent = new ScriptedAgent([[{ text: ['One', { pause: true }, ' two'] }]]);
        const messages = ref([]);
        mountApp(() => h(Chat, { agent, messages: messages.value }));
        const sent = chat().send('Hi');
        await agent.paused();
        messages.value = chat().messages;
        await nextTick();
        expect([isReactive(messages.value), chat().status]).to.eql([true, 'running']);
        agent.resume();
        await sent;
        expect(chat().messages.at(-1).content).to.equal('One two');
      });
    }

    it('reads bare attributes as on', async () => {
      mountApp(() => h(CopilotChat, { 'thread-list': '', feedback: '', 'allow-attachments': '' }));
      expect([chat().threadList, chat().feedback, chat().allowAttachments]).to.eql([true, true, '']);
    });

    it('reads every boolean option of the element from a bare attribute', () => {
      const { elementProperties } = customElements.get('copilot-chat') as typeof ChatElement;
      const booleans = [...elementProperties].filter(([, { type }]) => type === Boolean);
      const names = booleans.map(([name]) => String(name));
      mountApp(() => h(CopilotChat, Object.fromEntries(names.map((name) => [name, '']))));
      expect(names).to.include('showSteps');
      expect(names.filter((name) => chat()[name] !== true)).to.eql([]);
    });

    it('gives the element a thread store itself, and not its reactive proxy', () => {
      const threadStore = { list: async () => ({ threads: [] }), async load() {}, save() {}, delete() {} };
      mountApp(() => h(CopilotChat, { threadStore: reactive(threadStore) }));
      expect(chat().threadStore).to.equal(threadStore);
    });

    it('leaves a card whose listener throws in place, and gives that error to the app', async () => {
      const { app } = start([look], () => {
        useRenderTool({
          name: 'look',
          render: () => h('output', { onClick: () => JSON.parse('{') }, 'card'),
        });
      });
      const errors = [];
      app.config.errorHandler = (error) => errors.push(error.name);
      await chat().send('Hi');
      (await until(() => $('output'))).click();
      await settle();
      expect([errors, seen.errors, $('output').textContent]).to.eql([['SyntaxError'], [], 'card']);
    });

    it("leaves a card in place when a listener of its component's event rejects", async () => {
      const Child = defineComponent({
        emits: ['pick'],
        setup:
          (_, { emit }) =>
          () =>
            h('output', { onClick: () => emit('pick') }, 'card'),
      });
      const onPick = async () => JSON.parse('{');
      const { app } = start([look], () =>
        useRenderTool({ name: 'look', render: () => h(Child, { onPick }) }),
      );
      const errors = [];
      app.config.errorHandler = (error) => errors.push(error.name);
      await chat().send('Hi');
      (await until(() => $('output'))).click();
      await settle();
      expect([errors, seen.errors, $('output').textContent]).to.eql([['SyntaxError'], [], 'card']);
    });

    it('loses only the card whose setup throws', async () => {
      expectNoise();
      start([look], () => useRenderTool({ name: 'look', render: defineComponent(() => JSON.parse('{')) }));
      await chat().send('Hi');
      await until(() => seen.errors.includes('renderer-failed') && deepText(chat()).includes('look'));
    });

    it('says what to add when a composable has no provider', () => {
      for (const [name, hook] of Object.entries(api).filter(([name]) => name.startsWith('use'))) {
        expect(() => hook({})).to.throw(`${name} must be called in setup()`);
        expect(() => createApp({}).runWithContext(() => hook({}))).to.throw(
          `${name} needs a provider. Add <CopilotKitProvider>`,
        );
      }
    });

    it('hydrates with no warning, and then works', async () => {
      const root = provided({ agent: new ScriptedAgent([look]) }, () => {
        useRenderTool({ name: 'look', render: ({ result }) => h('output', result) });
        const { agent } = useAgent();
        return () =>
          h(
            CopilotChat,
            { layout: 'popup', open: true, class: 'wide' },
            { header: () => agent.value.status },
          );
      });
      const parent = container();
      parent.innerHTML = await renderToString(createSSRApp(root));
      const rendered = chat();
      await rendered.updateComplete;
      mountApp(root, parent, createSSRApp);
      await rendered.send('Hi');
      await shows('output', 'Rain');
      expect([chat() === rendered, seen.logs]).to.eql([true, []]);
    });

    it('works as a bare tag', async () => {
      const agent = new ScriptedAgent(['Hello']);
      const statuses = [];
      mountApp(() =>
        h('copilot-chat', {
          agent,
          'thread-id': 't1',
          onCopilotStatus: ({ detail }) => statuses.push(detail.status),
        }),
      );
      await chat().send('Hi');
      expect([agent.requests[0].threadId, statuses]).to.eql(['t1', ['running', 'idle']]);
    });
  });
}
