// What the hooks of React and the composables of Vue have in common.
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
  toolsOf,
  until,
} from './support.js';

export interface Framework {
  api: any;
  h(type: any, props: any, ...children: any[]): any;
  /** The value of what a hook returns, which in Vue is a ref. */
  read(value: any): any;
  /** Mounts a provider around a component. `setup` calls the hooks and returns a function that draws. */
  mount(parent: HTMLElement, options: any, setup: () => () => any): Promise<void>;
}

export function hooksSuite({ api, h, read, mount }: Framework) {
  const chat = () => document.querySelector('copilot-chat');
  const out = (text) => h('output', null, String(text));
  const button = (id, onClick) => h('button', { id, key: id, onClick });

  async function start(script, setup, options = {}) {
    const agent = new ScriptedAgent(script);
    let handle;
    await mount(container(), { agent, ...options }, () => {
      handle = api.useAgent().agent;
      return setup(handle) ?? (() => h(api.CopilotChat, null));
    });
    return { agent, now: () => read(handle) };
  }

  /** A transcript without a chat. */
  const transcript = (agent, options?) => {
    const renderToolCall = api.useRenderToolCall(options);
    return () =>
      h(
        'div',
        null,
        ...read(agent).messages.flatMap(({ toolCalls = [] }) =>
          toolCalls.map((toolCall) => renderToolCall({ toolCall })),
        ),
      );
  };

  describe('hooks', () => {
    it('useComponent offers a tool, and gives its component the arguments', async () => {
      const { agent } = await start([[{ tool: 'badge', args: { label: 'New' } }], 'Done'], () =>
        api.useComponent({
          name: 'badge',
          parameters: z.object({ label: z.string() }),
          render: ({ label }) => out(label),
        }),
      );
      await chat().send('Hi');
      await shows('output', 'New');
      expect([toolsOf(agent.requests[0]), resultsOf(agent.requests[1])]).to.eql([['badge'], ['']]);
    });

    it('takes a new `suggestions` function with each render of a component that reads the agent', async () => {
      let renders = 0;
      await start(['Done'], (agent) => () => {
        renders++;
        const suggestions = ({ messages }) => [`After ${messages.length}`];
        return h(api.CopilotChat, { title: read(agent).status, suggestions });
      });
      await chat().send('Hi');
      await until(() => deepText(chat()).includes('After 2'));
      await settle();
      const settled = renders;
      await settle();
      expect(renders).to.equal(settled);
    });

    it("useDefaultRenderTool draws what the provider's renderToolCalls and the hooks do not", async () => {
      const args = z.object({ n: z.number().default(7) });
      const renderToolCalls = ['a', 'b'].map((name) =>
        api.defineToolCallRenderer({ name, args, render: ({ args }) => out(`listed ${args.n}`) }),
      );
      const setup = () => {
        api.useRenderTool({ name: 'b', render: () => out('hook') });
        api.useDefaultRenderTool({ render: ({ name }) => out(`default ${name}`) });
        api.useDefaultRenderTool();
      };
      await start([['a', 'b', 'c'].map((tool) => ({ tool, result: 'ok' }))], setup, { renderToolCalls });
      await chat().send('Hi');
      await shows('output', 'listed 7', 'hook', 'default c');
    });

    it("useAgent shares the first chat's conversation, follows a stream, and not the second chat's", async () => {
      const { agent, now } = await start([[{ text: ['One', { pause: true }, ' two'] }]], (handle) => () => {
        const { status, messages } = read(handle);
        return h(
          'div',
          null,
          out(`${status} ${messages.at(-1)?.content}`),
          h(api.CopilotChat, null),
          h(api.CopilotChat, null),
        );
      });
      void now().send('Hi');
      await shows('output', 'running One');
      await agent.paused();
      agent.resume();
      await shows('output', 'idle One two');
      expect([...document.querySelectorAll('copilot-chat')].map(({ messages }) => messages.length)).to.eql([
        2, 0,
      ]);
    });

    it('useAgent sets state, runs, stops, and retries a failure', async () => {
      const script = [[{ state: { n: 2 } }, { pause: true }], [{ error: 'Overloaded' }], 'Hello'];
      const { agent, now } = await start(
        script,
        (handle) => () => out(`${read(handle).state.n} ${read(handle).failure?.message}`),
      );
      const { setState, run, stop, send, retry } = now();
      setState({ n: 1 });
      await shows('output', '1 undefined');
      void run({ forwardedProps: { why: 'test' } });
      await shows('output', '2 undefined');
      stop();
      await send('Hi');
      await shows('output', '2 Overloaded');
      retry();
      await until(() => now().messages.at(-1).content === 'Hello');
      expect(agent.requests[0]).to.deep.include({ state: { n: 1 }, forwardedProps: { why: 'test' } });
    });

    it('useAgent wakes its component for a batch of deltas, and for none if it reads no messages', async () => {
      const renders = { reader: 0, other: 0 };
      for (const who of ['reader', 'other']) {
        const { now } = await start([[{ text: Array(2000).fill('x') }]], (handle) => () => {
          renders[who]++;
          return who === 'reader' ? out(read(handle).messages.at(-1)?.content.length) : read(handle).status;
        });
        await now().send('Hi');
        await shows('output', '2000');
      }
      expect(renders.reader).to.be.below(200);
      expect(renders.other).to.be.below(12);
    });

    it('useRenderToolCall draws a live question with no chat', async () => {
      const args = ['{"a":"x', { pause: true }, '"}'];
      const { agent, now } = await start([[{ tool: 'ask', args }], 'Done'], (handle) => {
        api.useHumanInTheLoop({
          name: 'ask',
          render: ({ status, args, respond }) =>
            h(
              'p',
              null,
              out(`${status} ${args.a}`),
              button('yes', () => respond('yes')),
            ),
        });
        return transcript(handle);
      });
      void now().send('Hi');
      await shows('output', 'inProgress x');
      await agent.paused();
      agent.resume();
      await shows('output', 'executing x');
      $('#yes').click();
      await shows('output', 'complete x');
      await until(() => resultsOf(agent.requests[1])[0] === 'yes');
    });

    it('useRenderToolCall uses its fallback where the chat would use the built-in card', async () => {
      expectNoise();
      const calls = [{ tool: 'plain', result: 'ok' }, { tool: 'throws', result: 'ok' }, { tool: 'fails' }];
      const { now } = await start([calls, 'Done'], (handle) => {
        api.useRenderTool({ name: 'throws', render: ({ args }) => args.missing.field });
        api.useFrontendTool({
          name: 'fails',
          handler: () => Promise.reject(new Error('No')),
          render: () => out('fine'),
        });
        return transcript(handle, {
          fallback: ({ name, status, error }) => out(`${name} ${error?.kind ?? status}`),
        });
      });
      await now().send('Hi');
      await shows('output', 'plain complete', 'throws complete', 'fails failed');
    });

    it("useRenderToolCall draws calls from the host's own archive", async () => {
      const call = (id, text) => ({ id, type: 'function', function: { name: 'look', arguments: text } });
      const toolMessage = { id: 't', role: 'tool', toolCallId: 'done', content: 'Rain' };
      await start([], () => {
        api.useRenderTool({
          name: 'look',
          render: ({ status, args, result }) => out(`${status} ${args.city} ${result}`),
        });
        const render = api.useRenderToolCall();
        const whole = { toolCall: call('done', '{"city":"Oslo"}'), toolMessage };
        return () => h('div', null, render(whole), render({ toolCall: call('cut', '{"city":"Ro') }));
      });
      await shows('output', 'complete Oslo Rain', 'inProgress Ro undefined');
    });

    it('useInterrupt draws in the chat, with the result of its handler, and answers by id', async () => {
      const interrupt = [
        { id: 'a', reason: 'confirm' },
        { id: 'b', reason: 'other' },
      ];
      const handled = [];
      const { agent } = await start([[{ interrupt }], 'Done'], () => {
        api.useInterrupt({
          enabled: ({ value }) => value.reason === 'confirm',
          handler: async ({ interrupt }) => (handled.push(interrupt.id), 'checked'),
          render: ({ interrupts, result, resolve, cancel }) =>
            h(
              'p',
              null,
              out(`${interrupts.map(({ id }) => id)} ${result}`),
              button('yes', () => resolve('yes')),
              button('no', () => cancel('b')),
            ),
        });
      });
      await chat().send('Hi');
      await shows('output', 'a,b checked');
      $('#no').click();
      await shows('output', 'a checked');
      $('#yes').click();
      await until(() => agent.requests[1]);
      expect(agent.requests[1].resume).to.eql([
        { interruptId: 'a', status: 'resolved', payload: 'yes' },
        { interruptId: 'b', status: 'cancelled' },
      ]);
      expect(handled).to.eql(['a']);
    });

    it("useInterrupt returns the card with renderInChat false, and gives LangGraph's value as the event", async () => {
      const steps = [{ type: 'CUSTOM', name: 'on_interrupt', value: { question: 'Sure?' } }];
      const { agent } = await start([steps, 'Done'], () => {
        const card = api.useInterrupt({
          renderInChat: false,
          render: ({ event, resolve }) =>
            h(
              'p',
              null,
              out(event.value.question),
              button('yes', () => resolve(true)),
            ),
        });
        return () => h('div', null, h('aside', null, read(card)), h(api.CopilotChat, null));
      });
      await chat().send('Hi');
      await shows('aside output', 'Sure?');
      await settle();
      expect(deepText(chat())).not.to.include('Sure?');
      $('#yes').click();
      await shows('output');
      await until(() => agent.requests[1].forwardedProps.command.resume === true);
    });

    it('reports the throw of an interrupt handler, and still asks', async () => {
      await start([[{ interrupt: { id: 'a' } }]], () => {
        api.useInterrupt({ handler: () => JSON.parse('{'), render: ({ result }) => out(result) });
      });
      await chat().send('Hi');
      await shows('output', 'null');
      await until(() => seen.errors.join() === 'handler-failed');
    });

    it('updates one card of many, and renders no other', async () => {
      const others = Array.from({ length: 20 }, (_, n) => ({
        tool: 'row',
        args: { text: `${n}` },
        result: 'ok',
      }));
      const last = { tool: 'row', id: 'last', args: ['{"text":"a', { pause: true }, 'b"}'], result: 'ok' };
      const rendered = new Set();
      const render = ({ toolCallId, args }) => (rendered.add(toolCallId), out(args.text));
      const { agent } = await start([[...others, last, { pause: true }]], () =>
        api.useRenderTool({ name: 'row', render }),
      );
      void chat().send('Hi');
      await agent.paused();
      await shows('output', ...others.map(({ args }) => args.text), 'a');
      await settle();
      rendered.clear();
      agent.resume();
      await shows('output', ...others.map(({ args }) => args.text), 'ab');
      expect([...rendered]).to.eql(['last']);
    });
  });
}
