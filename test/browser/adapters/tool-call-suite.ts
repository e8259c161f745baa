// What tool calls do in every host. Each host runs all of it, so that none can drift from the others.
import { expect } from 'chai';
import * as z from 'zod';
import { ScriptedAgent } from '../../../src/testing/index.js';
import {
  $,
  container,
  deepText,
  expectNoise,
  resultsOf,
  seen,
  settle,
  shows,
  texts,
  toolsOf,
  until,
} from './support.js';

export type Kind = 'renderTool' | 'frontendTool' | 'humanInTheLoop' | 'context';

/**
 * An app with one chat. For a config's `text` or `errorText`, a function of the props, it draws a component:
 * `<div class="card" title=THEME><output>TEXT</output><input><button></div>`. The theme comes by the host's
 * kind of context, the button responds with the input's value, and `life.alive` counts the mounted cards.
 * For `approvalText` it draws a component for approvals: `<button class="approval" title=THEME>TEXT</button>`.
 */
export interface App {
  /** Mounts a component that registers, and gives the function that unmounts it. */
  add(kind: Kind, config: any): Promise<() => Promise<void>>;
  setTheme(theme: string): void;
}

export const life = { alive: 0 };

const city = z.object({ city: z.string(), units: z.string().default('C') });
const stage = ({ status, args, result }) => `${status} ${JSON.stringify(args)} ${result}`;
const oslo = { tool: 'weather', args: { city: 'Oslo' } };

export function toolCallSuite(
  mount: (parent: HTMLElement, options: any) => Promise<App>,
  first = 'inProgress',
) {
  async function start(script, options = {}) {
    const agent = new ScriptedAgent(script);
    const app = await mount(container(), { agent, ...options });
    return { ...app, agent, chat: await until(() => document.querySelector('copilot-chat')) };
  }
  const ask = (fields = {}) => ({
    name: 'weather',
    description: 'Asks.',
    parameters: city,
    text: stage,
    ...fields,
  });

  describe('tool calls, as in every host', () => {
    it('takes one card through the three states', async () => {
      const args = ['{"city":"Os', { pause: true }, 'lo"}'];
      const { add, agent, chat } = await start([
        [{ tool: 'weather', args }, { pause: true }, { result: 'Rain' }],
      ]);
      await add('renderTool', { name: 'weather', parameters: city, text: stage });
      void chat.send('Hi');
      await shows('output', `${first} {"city":"Os"} undefined`);
      const card = $('.card');
      await agent.paused();
      agent.resume();
      await shows('output', 'executing {"city":"Oslo","units":"C"} undefined');
      await agent.paused();
      agent.resume();
      await shows('output', 'complete {"city":"Oslo","units":"C"} Rain');
      expect($('.card') === card).to.be.true;
      expect(toolsOf(agent.requests[0])).to.eql([]);
    });

    it('gives a card its name, id and agent, and the arguments under both names', async () => {
      const { add, chat } = await start([[{ ...oslo, id: 'c1', result: '' }]]);
      const text = (props) =>
        [props.name, props.toolCallId, props.agentId, props.args === props.parameters].join();
      await add('renderTool', { name: 'weather', text });
      await chat.send('Hi');
      await shows('output', 'weather,c1,default,true');
    });

    it('offers a frontend tool, runs it once with its context, and follows up', async () => {
      const { add, agent, chat } = await start([[{ ...oslo, id: 'c1' }], 'Done']);
      const calls = [];
      const handler = async (args, { toolCall, agent, signal }) => {
        calls.push([args, toolCall.id, agent.agentId, signal.aborted]);
        return { degrees: 4 };
      };
      await add('frontendTool', ask({ handler }));
      await chat.send('Hi');
      expect(agent.requests[0].tools[0]).to.deep.include({ name: 'weather', description: 'Asks.' });
      expect(agent.requests[0].tools[0].parameters.required).to.eql(['city']);
      expect(calls).to.eql([[{ city: 'Oslo', units: 'C' }, 'c1', 'default', false]]);
      expect(resultsOf(agent.requests[1])).to.eql(['{"degrees":4}']);
      await shows('output', 'complete {"city":"Oslo","units":"C"} {"degrees":4}');
    });

    it('draws an approval with a component, and the call with its own once that is given', async () => {
      const { add, chat } = await start([[oslo], 'Done']);
      const needsApproval = ({ city }) => `Look at ${city}?`;
      const approvalText = ({ message, args }) => `${message} ${args.units}`;
      await add('frontendTool', ask({ handler: () => 'Rain', needsApproval, approvalText }));
      await chat.send('Hi');
      await shows('.approval', 'Look at Oslo? C');
      await shows('output');
      expect($('.approval').title).to.equal('light');
      $('.approval').click();
      await shows('output', 'complete {"city":"Oslo","units":"C"} Rain');
      await shows('.approval');
    });

    it("draws a server's approval with the same kind of component", async () => {
      const interrupt = { reason: 'tool_call', toolCallId: 'c1' };
      const { add, agent, chat } = await start([[{ ...oslo, id: 'c1' }, { interrupt }], 'Done']);
      await add('renderTool', { name: 'weather', approvalText: ({ args }) => args.city });
      await chat.send('Hi');
      await shows('.approval', 'Oslo');
      $('.approval').click();
      expect((await until(() => agent.requests[1].resume))[0].payload).to.eql({ approved: true });
    });

    it('draws a tool that has no parameters, and with followUp false starts no run', async () => {
      const { add, agent, chat } = await start([[{ tool: 'ping' }]]);
      await add('frontendTool', { name: 'ping', handler: () => 'pong', followUp: false, text: stage });
      await chat.send('Hi');
      await shows('output', 'complete {} pong');
      expect(agent.requests).to.have.length(1);
    });

    it('reads available on every run', async () => {
      const { add, agent, chat } = await start(() => 'Hello');
      let admin = false;
      await add('frontendTool', { name: 'purge', handler: () => {}, available: () => admin });
      await chat.send('One');
      admin = true;
      await chat.send('Two');
      expect(agent.requests.map(toolsOf)).to.eql([[], ['purge']]);
    });

    it('waits for two answers, in any order, and counts only the first to each', async () => {
      const { add, agent, chat } = await start([[oslo, { tool: 'weather', args: { city: 'Rome' } }], 'Done']);
      const text = ({ status, description, respond }) => `${status} ${description} ${typeof respond}`;
      await add('humanInTheLoop', ask({ text }));
      await chat.send('Hi');
      await shows('output', 'executing Asks. function', 'executing Asks. function');
      expect(chat.status).to.equal('waiting');
      for (const [card, answers] of [
        [1, ['yes', 'late']],
        [0, ['no']],
      ] as const) {
        const element = document.querySelectorAll('.card')[card];
        for (const answer of answers) {
          element.querySelector('input').value = answer;
          element.querySelector('button').click();
        }
      }
      await shows('output', 'complete Asks. undefined', 'complete Asks. undefined');
      await until(() => chat.status === 'idle');
      expect(agent.requests.map(resultsOf)).to.eql([[], ['no', 'yes']]);
    });

    it('draws a failure and a cancellation with the error card', async () => {
      expectNoise();
      const { add, chat } = await start([[oslo], [{ tool: 'ask' }]]);
      const errorText = ({ error }) => error.kind;
      await add('frontendTool', ask({ handler: () => Promise.reject(new Error('No signal')), errorText }));
      await add('humanInTheLoop', { name: 'ask', text: ({ status }) => status, errorText });
      await chat.send('Hi');
      await shows('output', 'failed', 'executing');
      chat.stop();
      await shows('output', 'failed', 'cancelled');
    });

    it("looks for this agent's renderer, then an unscoped one, then the wildcard", async () => {
      const calls = ['a', 'b', 'c'].map((tool) => ({ tool, result: 'ok' }));
      const { add, chat } = await start([calls], { agentId: 'support' });
      await add('renderTool', { name: 'a', agentId: 'support', text: () => 'mine' });
      await add('renderTool', { name: 'a', text: () => 'unscoped a' });
      await add('renderTool', { name: 'b', text: () => 'unscoped b' });
      await add('renderTool', { name: 'c', agentId: 'research', text: () => 'theirs' });
      await add('renderTool', { name: '*', text: ({ name }) => `any ${name}` });
      await chat.send('Hi');
      await shows('output', 'mine', 'unscoped b', 'any c');
    });

    it('redraws history with the latest renderer', async () => {
      const { add, chat } = await start([[{ ...oslo, result: 'Rain' }]]);
      await chat.send('Hi');
      await add('renderTool', { name: 'weather', text: () => 'first' });
      await shows('output', 'first');
      await add('renderTool', { name: 'weather', text: () => 'second' });
      await shows('output', 'second');
      await until(() => life.alive === 1);
    });

    it('keeps a renderer after its component has gone', async () => {
      const { add, chat } = await start(() => [{ ...oslo, result: 'Rain' }]);
      const remove = await add('renderTool', { name: 'weather', text: ({ result }) => result });
      await chat.send('One');
      await shows('output', 'Rain');
      await remove();
      await chat.send('Two');
      await shows('output', 'Rain', 'Rain');
    });

    it('removes a frontend tool with its component, and keeps its renderer', async () => {
      const { add, agent, chat } = await start([[oslo], 'Done', 'Hello']);
      const remove = await add('frontendTool', ask({ handler: () => 'Rain', text: ({ result }) => result }));
      await chat.send('One');
      await remove();
      await chat.send('Two');
      await settle();
      expect(toolsOf(agent.requests[2])).to.eql([]);
      await shows('output', 'Rain');
    });

    it('removes a question with its renderer, and makes it live again when it comes back', async () => {
      const { add, agent, chat } = await start([[oslo], 'Done', 'Hello']);
      const question = ask({ text: ({ status }) => status });
      let remove = await add('humanInTheLoop', question);
      await chat.send('One');
      await shows('output', 'executing');
      await remove();
      await shows('output');
      remove = await add('humanInTheLoop', question);
      await shows('output', 'executing');
      $('.card button').click();
      await until(() => agent.requests.length === 2 && chat.status === 'idle');
      await remove();
      await chat.send('Two');
      expect(toolsOf(agent.requests[2])).to.eql([]);
    });

    it('warns of a duplicate tool, and lets the later one win', async () => {
      expectNoise();
      const { add, agent, chat } = await start([[oslo], 'Done']);
      const removeFirst = await add('frontendTool', ask({ handler: () => 'first' }));
      await add('frontendTool', ask({ handler: () => 'second' }));
      await removeFirst();
      await chat.send('Hi');
      expect(seen.logs.join()).to.include('"weather" is already registered');
      expect(seen.warnings).to.eql(['duplicate-tool']);
      expect(toolsOf(agent.requests[0])).to.eql(['weather']);
      expect(resultsOf(agent.requests[1])).to.eql(['second']);
    });

    it('sends context while its component is there', async () => {
      const { add, agent, chat } = await start(() => 'Hello');
      const remove = await add('context', { description: 'Cart', value: { items: 2 } });
      await chat.send('One');
      await remove();
      await chat.send('Two');
      expect(agent.requests.map(({ context }) => context)).to.eql([
        [{ description: 'Cart', value: '{"items":2}' }],
        [],
      ]);
    });

    it("gives a card the host's context and CSS, follows host state, and disposes of it once", async () => {
      container().innerHTML = '<style>.card { letter-spacing: 3px }</style>';
      const { add, chat, setTheme } = await start([[{ ...oslo, result: 'Rain' }]]);
      await add('renderTool', { name: 'weather', text: ({ status }) => status });
      await chat.send('Hi');
      await shows('output', 'complete');
      const card = $('.card');
      expect([card.title, getComputedStyle(card).letterSpacing]).to.eql(['light', '3px']);
      setTheme('dark');
      await until(() => card.title === 'dark' && life.alive === 1);
      chat.newThread();
      await until(() => !card.isConnected && life.alive === 0);
      await settle();
      expect(life.alive).to.equal(0);
    });

    it('keeps the focus and what was typed while more streams in', async () => {
      const { add, agent, chat, setTheme } = await start([[oslo, { pause: true }, 'More text', { ...oslo }]]);
      await add('humanInTheLoop', ask({ text: ({ status }) => status }));
      void chat.send('Hi');
      await agent.paused();
      const input = await until(() => $<HTMLInputElement>('.card input'));
      input.focus();
      input.value = 'half';
      setTheme('dark');
      agent.resume();
      await shows('output', 'executing', 'executing');
      expect([document.activeElement === input, input.value]).to.eql([true, 'half']);
    });

    it('loses only the card that throws, and tries again on its next update', async () => {
      expectNoise();
      const steps = [
        { tool: 'bad', id: 'bad' },
        { ...oslo, result: 'Rain' },
        { pause: true },
        { id: 'bad', result: 'ok' },
      ];
      const { add, agent, chat, setTheme } = await start([steps]);
      const text = ({ status }) => {
        if (status === 'executing') throw new Error('Broken card');
        return status;
      };
      await add('renderTool', { name: 'bad', text });
      await add('renderTool', { name: 'weather', text: ({ result }) => result });
      void chat.send('Hi');
      await agent.paused();
      await until(() => seen.errors.length && deepText(chat).includes('bad'));
      await shows('output', 'Rain');
      setTheme('dark');
      await until(() => $('.card').title === 'dark');
      agent.resume();
      await until(() => texts('output').sort().join() === 'Rain,complete');
      expect(seen.errors).to.eql(['renderer-failed']);
    });

    it('does not report a throw on half-streamed arguments', async () => {
      expectNoise();
      const args = ['{', { pause: true }, '"city":"Oslo"}'];
      const { add, agent, chat } = await start([[{ tool: 'weather', args, result: 'Rain' }]]);
      let tries = 0;
      await add('renderTool', { name: 'weather', text: ({ args }) => (tries++, args.city.toUpperCase()) });
      void chat.send('Hi');
      await agent.paused();
      await until(() => tries);
      await settle();
      agent.resume();
      await shows('output', 'OSLO');
      expect(seen.errors).to.eql([]);
    });

    it('keeps its stream and its cards when the element is moved', async () => {
      const { add, agent, chat } = await start([[oslo, { pause: true }, { result: 'Rain' }]]);
      await add('renderTool', { name: 'weather', text: ({ status }) => status });
      void chat.send('Hi');
      await agent.paused();
      const card = await until(() => $('.card'));
      const { parentNode, nextSibling } = chat;
      chat.remove();
      parentNode.insertBefore(chat, nextSibling);
      await settle();
      agent.resume();
      await shows('output', 'complete');
      expect([$('.card') === card, agent.requests.length]).to.eql([true, 1]);
    });

    it("passes the provider's options on, those of generative UI included", async () => {
      const half = { name: 'half', description: 'Halves.', parameters: z.object({}), handler: () => 1 };
      const { agent, chat } = await start(() => 'Hello', {
        threadId: 'thread-7',
        forwardedProps: { plan: 'pro' },
        suggestions: ['Try this'],
        openGenerativeUI: { sandboxFunctions: [half] },
      });
      await until(() => deepText(chat).includes('Try this'));
      await chat.send('Hi');
      const [request] = agent.requests;
      expect([request.threadId, request.forwardedProps.plan]).to.eql(['thread-7', 'pro']);
      expect(toolsOf(request)).to.eql(['generateSandboxedUi']);
      expect(JSON.stringify(request)).to.include('Halves.');
    });
  });
}
