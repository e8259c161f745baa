// Every method of the registry, through a framework's own functions and with its own components.
import { expect } from 'chai';
import * as z from 'zod';
import { Registry } from '../../../src/core/registry/registry.js';
import { ChatDriver } from '../../../src/testing/index.js';
import { button, face, submit, surface } from '../generative/a2ui-support.js';
import { activity as mcpActivity, app as mcpApp } from '../generative/mcp-apps-support.js';
import { type HostApp, methodsOf, type Registration, startApp } from './host-app.js';
import { $, deepText, resultsOf, seen, shows, toolsOf, until } from './support.js';

type Start = (script, ...registrations: Omit<Registration, 'method'>[]) => ReturnType<typeof startApp>;

const city = z.object({ city: z.string() });
const lookAtOslo = { tool: 'look', args: { city: 'Oslo' } };

/** A renderer draws `expected` for a reply, and gives way to what is built in once it is unregistered. */
const drawsUntilRemoved =
  (reply, config, text, expected: string, builtIn?: string) => async (start: Start) => {
    const { send, chat, unregister } = await start([reply], { config, text });
    await send('Hi');
    await shows('.probe', expected);
    await unregister();
    await shows('.probe');
    if (builtIn) await until(() => deepText(chat).includes(builtIn));
  };

const CASES: Record<string, (start: Start) => Promise<void>> = {
  async registerRenderTool(start) {
    const config = { name: 'look', parameters: city, resultSchema: z.object({ celsius: z.number() }) };
    const text = ({ args, data, cardState }) => `${args.city} ${data?.celsius} ${cardState ?? 'new'}`;
    const act = ({ setCardState }) => setCardState('seen');
    const { send } = await start([[{ ...lookAtOslo, result: { celsius: 4 } }]], { config, text, act });
    await send('Hi');
    await shows('.probe', 'Oslo 4 new');
    $('.probe').click();
    await shows('.probe', 'Oslo 4 seen');
  },

  async registerFrontendTool(start) {
    const config = { name: 'look', parameters: city, needsApproval: true, handler: () => 'Rain' };
    const text = ({ args, result }) => `${args.city}: ${result}`;
    const { chat, server, send, unregister } = await start([[lookAtOslo], 'Done', 'Bye'], { config, text });
    await send('Hi');
    await new ChatDriver(chat).click('Approve');
    await shows('.probe', 'Oslo: Rain');
    await until(() => chat.status === 'idle' && server.requests.length === 2);
    await unregister();
    await send('Bye');
    expect(server.requests.map(toolsOf)).to.eql([['look'], ['look'], []]);
  },

  async registerHumanInTheLoop(start) {
    const { server, send } = await start([[lookAtOslo], 'Done'], {
      config: { name: 'look', parameters: city },
      text: ({ args, status }) => `${args.city} ${status}`,
      act: ({ respond }) => respond('Sunny'),
    });
    await send('Hi');
    await shows('.probe', 'Oslo executing');
    $('.probe').click();
    await until(() => resultsOf(server.requests[1])[0] === 'Sunny');
  },

  async registerComponent(start) {
    const registration = { config: { name: 'look', parameters: city }, text: (props) => props.city };
    const { server, send } = await start([[lookAtOslo], 'Done'], registration);
    await send('Hi');
    await shows('.probe', 'Oslo');
    expect(toolsOf(server.requests[0])).to.eql(['look']);
  },

  async registerInterruptRenderer(start) {
    const { server, send } = await start([[{ interrupt: { id: 'i', message: 'Sure?' } }], 'Done'], {
      config: {},
      text: ({ interrupt }) => interrupt.message,
      act: ({ resolve }) => resolve('yes'),
    });
    await send('Hi');
    await shows('.probe', 'Sure?');
    $('.probe').click();
    const { resume } = await until(() => server.requests[1]);
    expect(resume).to.eql([{ interruptId: 'i', status: 'resolved', payload: 'yes' }]);
  },

  registerActivityRenderer: drawsUntilRemoved(
    [{ activity: 'plan', content: { step: 'Pack' } }],
    { activityType: 'plan' },
    ({ content }) => content.step,
    'Pack',
  ),

  registerMessageRenderer: drawsUntilRemoved(
    'Hello',
    { position: 'after', role: 'assistant' },
    ({ role, text }) => `${role} said ${text}`,
    'assistant said Hello',
  ),

  registerCodeRenderer: drawsUntilRemoved(
    '```chart wide\nbars\n```',
    { language: 'chart' },
    ({ code, meta }) => `${meta} ${code.trim()}`,
    'wide bars',
    'bars',
  ),

  registerLinkRenderer: drawsUntilRemoved(
    'See [the report](source:2).',
    { schemes: ['source'], match: (href) => href.startsWith('source:') },
    ({ href, text }) => `${text} at ${href}`,
    'the report at source:2',
    'the report',
  ),

  registerGroupRenderer: drawsUntilRemoved(
    [
      { tool: 'look', result: 'ok' },
      { tool: 'book', result: 'ok' },
    ],
    {},
    ({ status, calls }) => `${status} ${calls.map(({ name }) => name)}`,
    'complete look,book',
  ),

  async registerTrigger(start) {
    const search = (query) => [{ label: `Find ${query}`, insert: '@ada ' }];
    const { chat } = await start([], { config: { character: '@', search } });
    const driver = new ChatDriver(chat);
    await driver.type('Ask @a');
    await until(() => driver.text.includes('Find a'));
    await driver.click('Find a');
    expect(chat.draft.text).to.equal('Ask @ada ');
  },

  async addSuggestions(start) {
    const { chat } = await start(['Gladly'], { config: { suggestions: ['Plan a trip'] } });
    const driver = new ChatDriver(chat);
    await until(() => driver.text.includes('Plan a trip'));
    await driver.click('Plan a trip');
    expect(chat.turns.map(({ text }) => text)).to.eql(['Plan a trip', 'Gladly']);
  },

  async addContext(start) {
    const config = { description: 'Page', value: 'Orders' };
    const { server, send, unregister } = await start(() => 'Hello', { config });
    await send('One');
    await unregister();
    await send('Two');
    expect(server.requests.map(({ context }) => context)).to.eql([[config], []]);
  },
};

export function registrySuite(mount: HostApp) {
  describe('the registry', () => {
    it('has a case here for each of its methods', () => {
      const methods = methodsOf(Registry.prototype).filter((name) => /^(register|add)[A-Z]/.test(name));
      // `addTool` is the step that the methods for tools share. No host calls it.
      expect([...Object.keys(CASES), 'addTool']).to.have.members(methods);
    });

    for (const [method, run] of Object.entries(CASES)) {
      it(method, async () => {
        await run((script, ...given) =>
          startApp(mount, script, { registrations: given.map((each) => ({ method, ...each })) }),
        );
        expect(seen.errors).to.eql([]);
      });
    }
  });

  describe("generative UI under the framework's provider", () => {
    it('draws an A2UI surface, and sends its action', async () => {
      const form = surface([button(submit, { id: 'root' }), face], { name: 'Ada' });
      const { chat, server, send } = await startApp(mount, [[form], 'Thanks'], { options: { a2ui: true } });
      await send('Show it');
      const driver = new ChatDriver(chat);
      await until(() => driver.lastReply === 'Go');
      await driver.click('Go');
      const { forwardedProps } = await until(() => server.requests[1]);
      expect(forwardedProps.a2uiAction.userAction).to.deep.include({
        name: 'submit',
        context: { name: 'Ada' },
      });
    });

    it('runs an MCP app, and passes its tool call to the server', async () => {
      const calls = [];
      function reply({ threadId, runId, forwardedProps }) {
        const request = forwardedProps.__proxiedMCPRequest;
        if (!request) return [mcpActivity];
        if (request.method === 'tools/call') calls.push(request.params.arguments.value);
        const result = { content: [], contents: [{ text: mcpApp("log('started')") }] };
        return [{ type: 'RUN_FINISHED', threadId, runId, result }];
      }
      const { send } = await startApp(mount, reply, { options: { mcpApps: true } });
      await send('Open it');
      await until(() => calls.length);
      expect(calls).to.eql(['started']);
    });
  });
}
