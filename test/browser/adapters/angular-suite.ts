import '@angular/compiler';
import {
  createEnvironmentInjector,
  DestroyRef,
  inject,
  InjectionToken,
  Injector,
  Input,
  input,
  NgZone,
  runInInjectionContext,
  signal,
} from '@angular/core';
import { expect } from 'chai';
import * as api from '../../../src/adapters/angular/index.js';
import { provideMCPApps } from '../../../src/adapters/angular/mcp-apps.js';
import { ScriptedAgent } from '../../../src/testing/index.js';
import { bootstrapWith, component } from './angular-app.js';
import { angularHost } from './angular-host.js';
import { providersSuite, signalsSuite } from './angular-injectors-suite.js';
import { commandsSuite } from './commands-suite.js';
import { registrySuite } from './registry-suite.js';
import { $, container, resultsOf, seen, settle, shows, toolsOf, until } from './support.js';
import { life, toolCallSuite } from './tool-call-suite.js';

const {
  connectAgentContext,
  provideCopilotKit,
  registerFrontendTool,
  registerHumanInTheLoop,
  registerRenderToolCall,
} = api;
const REGISTER = {
  renderTool: registerRenderToolCall,
  frontendTool: registerFrontendTool,
  humanInTheLoop: registerHumanInTheLoop,
  context: connectAgentContext,
};
const THEME = new InjectionToken<() => string>('theme');
const chat = () => document.querySelector('copilot-chat');

function card(template, setup = () => ({})) {
  const Card = component(template, () => ({ toolCall: input.required(), ...setup() }));
  // What the build's compiler adds for a signal input.
  Input({ isSignal: true, required: true } as Input)(Card.prototype, 'toolCall');
  return Card;
}

const cardOf = (text) =>
  text &&
  card(
    `<div class="card" [title]="theme()">
      <output>{{ text(toolCall()) }}</output><input #box /><button (click)="toolCall().respond?.(box.value)"></button>
    </div>`,
    () => {
      life.alive++;
      inject(DestroyRef).onDestroy(() => life.alive--);
      return { text, theme: inject(THEME) };
    },
  );

function approvalOf(text) {
  if (!text) return undefined;
  const Approval = component(
    '<button class="approval" [title]="theme()" (click)="approval().approve()">{{ text(approval()) }}</button>',
    () => ({ approval: input.required(), text, theme: inject(THEME) }),
  );
  Input({ isSignal: true, required: true } as Input)(Approval.prototype, 'approval');
  return Approval;
}

export function angularSuite(changeDetection) {
  const bootstrap = bootstrapWith(changeDetection);
  registrySuite(angularHost(bootstrap));
  commandsSuite(angularHost(bootstrap));
  providersSuite(bootstrap);
  signalsSuite(bootstrap);

  toolCallSuite(async (parent, options) => {
    const theme = signal('light');
    const app = await bootstrap(
      [provideCopilotKit(options), { provide: THEME, useValue: theme }],
      undefined,
      undefined,
      {},
      parent,
    );
    return {
      setTheme: (value) => theme.set(value),
      async add(kind, { text, errorText, approvalText, ...config }) {
        const cards = {
          component: cardOf(text),
          errorComponent: cardOf(errorText),
          approvalComponent: approvalOf(approvalText),
          args: config.parameters,
        };
        const Owner = component('', () => REGISTER[kind]({ ...config, ...cards }));
        const owner = app.injector
          .get(NgZone)
          .run(() => app.bootstrap(Owner, parent.appendChild(document.createElement('div'))));
        return async () => owner.destroy();
      },
    };
  }, 'in-progress');

  describe('in Angular alone', () => {
    const look = [{ tool: 'look', result: 'Rain' }];

    it('gives cards and handlers the injector of the component that registered them', async () => {
      const agent = new ScriptedAgent([[{ tool: 'look' }], 'Done']);
      const Card = card('<output>{{ theme() }} {{ toolCall().result }}</output>', () => ({
        theme: inject(THEME),
      }));
      const setup = () =>
        registerFrontendTool({ name: 'look', handler: () => inject(THEME)(), component: Card });
      await bootstrap([provideCopilotKit({ agent })], undefined, setup, {
        providers: [{ provide: THEME, useValue: () => 'local' }],
      });
      await chat().send('Hi');
      await shows('output', 'local local');
    });

    it("removes a destroyed environment injector's tools and context, and still draws with its renderer", async () => {
      const agent = new ScriptedAgent(() => look);
      const app = await bootstrap([provideCopilotKit({ agent })]);
      const [route, page] = [createEnvironmentInjector([], app.injector), signal(1)];
      runInInjectionContext(route, () => {
        registerRenderToolCall({ name: 'look', component: component('<output>no input</output>') });
        registerFrontendTool({ name: 'open', handler() {} });
        connectAgentContext({ description: 'Page', value: page });
      });
      page.set(2);
      await chat().send('One');
      await shows('output', 'no input');
      route.destroy();
      await chat().send('Two');
      await shows('output', 'no input', 'no input');
      expect(agent.requests.map(toolsOf)).to.eql([['open'], []]);
      expect(agent.requests.map(({ context }) => context[0]?.value)).to.eql(['2', undefined]);
    });

    it('shows what a listener in a card or a handler has changed', async () => {
      const agent = new ScriptedAgent([[{ tool: 'paint' }], 'Done']);
      const colour = signal('white');
      const Card = card('<output (click)="clicks = clicks + 1">{{ clicks }}</output>', () => ({ clicks: 0 }));
      await bootstrap([provideCopilotKit({ agent })], '<h1>{{ colour() }}</h1><copilot-chat />', () => {
        registerFrontendTool({
          name: 'paint',
          handler: async () => (colour.set('teal'), { ok: true }),
          component: Card,
        });
        return { colour };
      });
      await chat().send('Hi');
      await shows('h1', 'teal');
      (await until(() => $('output'))).click();
      await shows('output', '1');
      expect(resultsOf(agent.requests[1])).to.eql(['{"ok":true}']);
    });

    it('loses only the card that a signal makes throw, and goes on checking the others', async () => {
      const agent = new ScriptedAgent([[{ tool: 'bad', result: 'ok' }, ...look]]);
      const user = signal({ name: 'Ada' });
      await bootstrap([provideCopilotKit({ agent })], undefined, () => {
        registerRenderToolCall({
          name: 'bad',
          component: card('<output>{{ user().name }}</output>', () => ({ user })),
        });
        registerRenderToolCall({
          name: 'look',
          component: card('<output>{{ !!user() }}</output>', () => ({ user })),
        });
      });
      await chat().send('Hi');
      await shows('output', 'Ada', 'true');
      user.set(null);
      await shows('output', 'false');
      expect(seen.errors).to.eql(['renderer-failed']);
    });

    it('keeps one conversation for each agent while chats come and go', async () => {
      const [shown, id] = [signal(true), signal('sales')];
      const history = [{ id: 'm', role: 'user', content: 'Bound' }];
      const template = `@if (shown()) { <copilot-chat [agentId]="id()" /> } <copilot-chat id="other" [messages]="history" [agentId]="'help'" />`;
      const app = await bootstrap(
        [provideCopilotKit({ agent: new ScriptedAgent(() => 'Hello') })],
        template,
        () => ({ shown, id, history }),
      );
      await chat().send('Hi');
      for (const value of [false, true]) {
        shown.set(value);
        await settle();
        await app.whenStable();
      }
      expect([chat().messages.length, $<any>('#other').messages]).to.eql([2, history]);
      id.set('billing');
      await until(() => !chat().messages.length);
    });

    it("lets a template's values win over the provider's, and hears events", async () => {
      const options = {
        agent: new ScriptedAgent(['Hello']),
        headingLevel: 5,
        feedback: true,
        layout: 'popup',
      } as const;
      const template = `<copilot-chat layout="inline" [headingLevel]="2" (copilot-status)="heard.push($event.detail.status)" />`;
      const heard = [];
      await bootstrap([provideCopilotKit(options)], template, () => ({ heard }));
      await chat().send('Hi');
      expect([chat().layout, chat().headingLevel, chat().feedback, heard]).to.eql([
        'inline',
        2,
        true,
        ['running', 'idle'],
      ]);
    });

    it('serves a chat that was in the page before the app started', async () => {
      const early = container().appendChild(document.createElement('copilot-chat'));
      await bootstrap([provideCopilotKit({ agent: new ScriptedAgent(['Hello']) })], '');
      await early.send('Hi');
      expect(early.messages.at(-1).content).to.equal('Hello');
    });

    it('turns MCP Apps on with provideMCPApps, and only with it', async () => {
      const content = { resourceUri: 'ui://app', serverHash: 'h', result: { content: [] } };
      for (const extra of [[], [provideMCPApps()]]) {
        const agent = new ScriptedAgent(({ forwardedProps }) =>
          forwardedProps?.__proxiedMCPRequest ? [{ pause: true }] : [{ activity: 'mcp-apps', content }],
        );
        const parent = container();
        await bootstrap([...extra, provideCopilotKit({ agent })], undefined, undefined, {}, parent);
        await chat().send('Hi');
        await (extra.length ? agent.paused() : settle());
        expect(agent.requests.at(-1).forwardedProps?.__proxiedMCPRequest?.method).to.equal(
          extra.length ? 'resources/read' : undefined,
        );
        parent.remove();
      }
    });

    it('works as a bare tag, with no provider', async () => {
      const agent = new ScriptedAgent(['Hello']);
      await bootstrap([], '<copilot-chat thread-id="t1" [agent]="agent" />', () => ({ agent }));
      await chat().send('Hi');
      expect(agent.requests[0].threadId).to.equal('t1');
    });

    it('says what to add when there is no injection context, provider or component', async () => {
      const app = await bootstrap([provideCopilotKit()], '');
      for (const register of Object.values(REGISTER)) {
        expect(() => register({})).to.throw(/needs an injection context.*runInInjectionContext/);
        expect(() => runInInjectionContext(Injector.create({ providers: [] }), () => register({}))).to.throw(
          'Add provideCopilotKit()',
        );
      }
      runInInjectionContext(app.injector, () => {
        expect(() => registerHumanInTheLoop({ name: 'a' })).to.throw('needs a "component"');
        expect(() => registerRenderToolCall({ name: 'a', component: class {} })).to.throw('@Component');
        expect(() => registerFrontendTool({ name: 'a', handler: 1 })).to.throw(
          '"handler" must be a function',
        );
      });
    });
  });
}
