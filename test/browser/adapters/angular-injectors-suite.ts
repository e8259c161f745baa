// Which provider a chat gets, when applications, routes and components each have one.
import {
  createComponent,
  createEnvironmentInjector,
  Injector,
  Input,
  input,
  runInInjectionContext,
  signal,
} from '@angular/core';
import { expect } from 'chai';
import {
  injectAgent,
  injectThreads,
  provideCopilotKit,
  registerFrontendTool,
} from '../../../src/adapters/angular/index.js';
import { ScriptedAgent } from '../../../src/testing/index.js';
import { component } from './angular-app.js';
import { $, afterTest, container, settle, shows, toolsOf } from './support.js';

const agentNamed = (name) => new ScriptedAgent(() => name);
const provide = (name, options = {}) => provideCopilotKit({ agent: agentNamed(name), ...options });

async function replyOf(id) {
  const chat = $<any>(`#${id}`);
  await chat.send('Who are you?');
  return chat.turns.at(-1).text;
}

/** Shows a component under an injector of its own, as the router does. */
function route(app, providers, Page, hostElement = container()) {
  const environmentInjector = createEnvironmentInjector(providers, app.injector);
  const page = createComponent(Page, { environmentInjector, hostElement });
  app.attachView(page.hostView);
  afterTest(() => (page.destroy(), environmentInjector.destroy()));
  return page;
}

export function providersSuite(bootstrap) {
  describe('a provider for each injector', () => {
    it('keeps two applications in one page apart, also for a chat that comes later', async () => {
      const shown = signal(false);
      await bootstrap([provide('first')], '@if (shown()) { <copilot-chat id="a" /> }', () => ({ shown }));
      await bootstrap([provide('second')], '<copilot-chat id="b" />');
      shown.set(true);
      await settle();
      expect([await replyOf('a'), await replyOf('b')]).to.eql(['first', 'second']);
    });

    it("gives each component's chat that component's provider and tools", async () => {
      const agent = agentNamed('sales');
      const Sales = component(
        '<copilot-chat id="sales" />',
        () => registerFrontendTool({ name: 'quote', handler() {} }),
        { selector: 'app-sales', providers: [provideCopilotKit({ agent })] },
      );
      // Nothing in this one injects its provider.
      const Help = component('<p><copilot-chat id="help" /></p>', undefined, {
        selector: 'app-help',
        providers: [provide('help')],
      });
      const rootAgent = agentNamed('root');
      const template = '<app-sales /><app-help /><copilot-chat id="root" />';
      await bootstrap([provideCopilotKit({ agent: rootAgent })], template, undefined, {
        imports: [Sales, Help],
      });
      for (const id of ['sales', 'help', 'root']) expect(await replyOf(id)).to.equal(id);
      expect([toolsOf(agent.requests[0]), toolsOf(rootAgent.requests[0])]).to.eql([['quote'], []]);
    });

    it("needs no provider in the application's injector", async () => {
      await bootstrap([], '<copilot-chat id="a" />', undefined, { providers: [provide('own')] });
      expect(await replyOf('a')).to.equal('own');
    });

    it("serves a route's chat, and leaves the shell's to the application", async () => {
      const shown = signal(false);
      const shell = '@if (shown()) { <copilot-chat id="shell" /> }';
      const app = await bootstrap([provide('root')], shell, () => ({ shown }));
      route(app, [provide('route')], component('<copilot-chat id="page" />'));
      shown.set(true);
      await settle();
      expect([await replyOf('shell'), await replyOf('page')]).to.eql(['root', 'route']);
    });

    it('moves a chat to a nearer provider, and drops the options that it had inherited', async () => {
      const app = await bootstrap([provide('root', { feedback: true, headingLevel: 5 })], '');
      // Like a server-rendered chat, it is in the page before Angular knows the element.
      const early = container().appendChild(document.createElement('copilot-chat'));
      early.id = 'early';
      await settle();
      expect(early.feedback).to.equal(true);
      route(app, [provide('route', { headingLevel: 2 })], component(''), early);
      await settle();
      expect([await replyOf('early'), !!early.feedback, early.headingLevel]).to.eql(['route', false, 2]);
    });
  });
}

export function signalsSuite(bootstrap) {
  describe('injectAgent and injectThreads', () => {
    it('follow an agentId that is a required input', async () => {
      const Status = component(
        '<output>{{ agent.turns().length }} {{ list.threads().length }}</output>',
        () => {
          const agentId = input.required<string>();
          return { agentId, agent: injectAgent({ agentId }), list: injectThreads({ agentId }) };
        },
        { selector: 'app-status' },
      );
      Input({ isSignal: true, required: true } as Input)(Status.prototype, 'agentId');
      const id = signal('sales');
      const template = '<app-status [agentId]="id()" /><copilot-chat id="a" agent-id="sales" />';
      await bootstrap([provide('any')], template, () => ({ id }), { imports: [Status] });
      await replyOf('a');
      await shows('output', '2 1');
      id.set('help');
      await shows('output', '0 0');
    });

    it('stop listing threads when their injector is destroyed', async () => {
      let listings = 0;
      const list = async () => (listings++, { threads: [] });
      const threadStore = {
        list,
        load: async () => undefined,
        save: async () => true,
        delete: async () => {},
      };
      const app = await bootstrap([provide('any', { threadStore })], '<copilot-chat id="a" />');
      const injector = createEnvironmentInjector([], app.injector);
      runInInjectionContext(injector, injectThreads);
      await settle();
      expect(listings).to.be.above(0);
      injector.destroy();
      listings = 0;
      await replyOf('a');
      await settle();
      expect(listings).to.equal(0);
    });

    it('say what to add when there is no injection context or provider', () => {
      for (const injectIt of [injectAgent, injectThreads]) {
        expect(injectIt).to.throw(`${injectIt.name} needs an injection context`);
        const bare = Injector.create({ providers: [] });
        expect(() => runInInjectionContext(bare, injectIt)).to.throw('Add provideCopilotKit()');
      }
    });
  });
}
