// What only the React adapter does.
import { expect } from 'chai';
import React, { Component, createRef, lazy, memo, useEffect, useMemo, useRef, useState } from 'react';
import { hydrateRoot } from 'react-dom/client';
import { renderToString } from 'react-dom/server';
import * as z from 'zod';
import * as api from '../../../src/adapters/react/index.js';
import { MemoryStore } from '../../../src/storage/memory.js';
import { ScriptedAgent } from '../../../src/testing/index.js';
import {
  $,
  afterTest,
  container,
  expectNoise,
  resultsOf,
  seen,
  settle,
  shows,
  toolsOf,
  until,
} from './support.js';

import { rootIn } from './react-root.js';

const { CopilotChat, CopilotKitProvider, useAgent, useFrontendTool, useHumanInTheLoop, useRenderTool } = api;
const chat = () => document.querySelector('copilot-chat');
const PROPS = { a: { page: 'a' }, b: { page: 'b' } };

/** Returns a function that renders `Tools` with props, beside a chat. */
function appOf(agent, Tools) {
  const render = rootIn();
  return (props = {}) =>
    render(
      <CopilotKitProvider agent={agent}>
        <Tools {...props} />
        <CopilotChat />
      </CopilotKitProvider>,
    );
}

export function reactOnlySuite() {
  describe('in React alone', () => {
    it('uses the latest handler, render, description, availability and context, with no deps', async () => {
      const agent = new ScriptedAgent([[{ tool: 'count' }, { pause: true }], 'Done', 'Hello']);
      const show = appOf(agent, ({ n }) => {
        api.useAgentContext({ description: 'n', value: n });
        useFrontendTool({
          name: 'count',
          description: `At ${n}`,
          available: n < 3,
          handler: () => n,
          render: () => <output>{n}</output>,
        });
      });
      await show({ n: 1 });
      const sent = chat().send('Hi');
      await shows('output', '1');
      await agent.paused();
      await show({ n: 2 });
      await shows('output', '2');
      agent.resume();
      await sent;
      const [, followUp] = agent.requests;
      expect([resultsOf(followUp), followUp.tools[0].description, followUp.context[0].value]).to.eql([
        ['2'],
        'At 2',
        '2',
      ]);
      await show({ n: 3 });
      await chat().send('Again');
      expect(toolsOf(agent.requests[2])).to.eql([]);
    });

    it("takes a new schema when deps change, and keeps the card's hooks and its open question", async () => {
      const agent = new ScriptedAgent([[{ tool: 'pick', args: { size: 'S' } }], 'Done']);
      const show = appOf(agent, ({ sizes }) => {
        useHumanInTheLoop(
          {
            name: 'pick',
            parameters: z.object({ size: z.enum(sizes) }),
            render: ({ respond }) => {
              const [count, setCount] = useState(0);
              return (
                <>
                  <output onClick={() => setCount(count + 1)}>{`${count} of ${sizes}`}</output>
                  <button id="send" onClick={() => respond({ count })} />
                </>
              );
            },
          },
          [sizes],
        );
      });
      await show({ sizes: ['S'] });
      await chat().send('Hi');
      (await until(() => $('output'))).click();
      await show({ sizes: ['S', 'L'] });
      await shows('output', '1 of S,L');
      await settle();
      expect(chat().status).to.equal('waiting');
      $('#send').click();
      const followUp = await until(() => agent.requests[1]);
      expect(resultsOf(followUp)).to.eql(['{"count":1}']);
      expect(followUp.tools[0].parameters.properties.size.enum).to.eql(['S', 'L']);
    });

    it('draws a memoized config again when deps change', async () => {
      let locale = 'en';
      const show = appOf(new ScriptedAgent([[{ tool: 'greet', result: 'ok' }]]), () => {
        useRenderTool(
          useMemo(() => ({ name: 'greet', render: () => <output>{locale}</output> }), []),
          [locale],
        );
      });
      await show();
      await chat().send('Hi');
      await shows('output', 'en');
      locale = 'nb';
      await show();
      await shows('output', 'nb');
    });

    it('takes a class, a memo, a lazy component, and one component in place of another', async () => {
      class Classic extends Component {
        render = () => <output>class</output>;
      }
      const Memo = memo(() => <output>memo</output>);
      const Lazy = lazy(async () => ({ default: () => <output>lazy</output> }));
      const One = () => <output>{useState('one')[0]}</output>;
      const Two = () => <output>{useRef('two').current + useState('')[0]}</output>;
      const show = appOf(new ScriptedAgent([[{ tool: 'any', result: 'ok' }]]), ({ render }) =>
        useRenderTool({ name: 'any', render }),
      );
      await show({ render: Classic });
      await chat().send('Hi');
      for (const [text, render] of Object.entries({
        class: Classic,
        memo: Memo,
        lazy: Lazy,
        one: One,
        two: Two,
      })) {
        await show({ render });
        await shows('output', text);
      }
    });

    it('loses only the card whose own state makes it throw', async () => {
      expectNoise();
      const show = appOf(new ScriptedAgent([[{ tool: 'any', result: 'ok' }]]), () => {
        useRenderTool({
          name: 'any',
          render() {
            const [item, setItem] = useState({ name: 'fine' });
            return (
              <button id="break" onClick={() => setItem(null)}>
                {item.name}
              </button>
            );
          },
        });
        return <output>host</output>;
      });
      await show();
      await chat().send('Hi');
      (await until(() => $('#break'))).click();
      await until(() => seen.errors.length && !$('#break'));
      await show();
      await settle();
      expect([seen.errors, $('output').textContent]).to.eql([['renderer-failed'], 'host']);
    });

    it('posts nothing twice under StrictMode', async () => {
      const posts = [];
      async function fetch(url, { body }) {
        if (!body) return Response.json({ agents: { default: {} } });
        posts.push(url.split('/').at(-1));
        const events = ['RUN_STARTED', 'RUN_FINISHED'].map((type) => ({
          type,
          threadId: 't',
          runId: `r${posts.length}`,
        }));
        return new Response(events.map((event) => `data: ${JSON.stringify(event)}\n\n`).join(''));
      }
      const Status = () => <output>{useAgent().agent.status}</output>;
      await rootIn()(
        <CopilotKitProvider runtimeUrl="/runtime" threadId="t" fetch={fetch}>
          <Status />
          <CopilotChat />
        </CopilotKitProvider>,
      );
      await until(() => posts.length);
      await chat().send('Hi');
      await shows('output', 'idle');
      expect(posts).to.eql(['connect', 'run']);
    });

    it('keeps a conversation while its provider lives, and aborts handlers when that goes', async () => {
      const agent = new ScriptedAgent([[{ tool: 'slow' }]]);
      let signal;
      function Tools() {
        useAgent();
        useFrontendTool({ name: 'slow', handler: (_, context) => new Promise(() => ({ signal } = context)) });
      }
      const render = rootIn();
      const show = (key) =>
        render(
          <CopilotKitProvider agent={agent}>
            <Tools />
            {key && <CopilotChat key={key} />}
          </CopilotKitProvider>,
        );
      await show('first');
      void chat().send('Hi');
      await until(() => signal);
      await show(undefined);
      await settle();
      await show('second');
      await show('third');
      expect([signal.aborted, chat().messages[0].content]).to.eql([false, 'Hi']);
      await render(null);
      await until(() => signal.aborted);
    });

    for (const option of ['threadId', 'persist']) {
      it(`gives the chat's messages to the thread that the provider's ${option} opens in the same render`, async () => {
        const agent = new ScriptedAgent([]);
        const threadStore = new MemoryStore();
        const render = rootIn();
        for (const name of ['Ada', 'Grace']) {
          await render(
            <CopilotKitProvider agent={agent} threadStore={threadStore} {...{ [option]: name }}>
              <CopilotChat messages={[{ id: name, role: 'user', content: name }]} state={{ name }} />
            </CopilotKitProvider>,
          );
          await settle();
          await until(() => chat().status === 'idle');
          expect([chat().turns.map(({ text }) => text), chat().state]).to.eql([[name], { name }]);
        }
      });
    }

    it("goes on drawing a tool's calls as before when its hook takes another name", async () => {
      const agent = new ScriptedAgent([['a', 'b'].map((tool) => ({ tool, result: 'ok' }))]);
      const show = appOf(agent, ({ name }) => {
        useRenderTool({ name, render: (call) => <output>{`${name} draws ${call.name}`}</output> });
      });
      await show({ name: 'a' });
      await chat().send('Hi');
      await shows('output', 'a draws a');
      await show({ name: 'b' });
      await shows('output', 'a draws a', 'b draws b');
    });

    it('sends the options of a chat that is shown again, and not those of the one in between', async function () {
      if (!React.Activity) return this.skip();
      const agent = new ScriptedAgent(() => 'ok');
      const render = rootIn();
      for (const shown of ['a', 'b', 'a']) {
        await render(
          <CopilotKitProvider agent={agent}>
            {['a', 'b'].map((name) => (
              <React.Activity key={name} mode={name === shown ? 'visible' : 'hidden'}>
                <CopilotChat id={name} forwardedProps={PROPS[name]} />
              </React.Activity>
            ))}
          </CopilotKitProvider>,
        );
        await settle();
      }
      await $('#a').send('Hi');
      expect(agent.requests[0].forwardedProps).to.eql(PROPS.a);
    });

    it('gives the element to a ref, with its class', async () => {
      const ref = createRef();
      await rootIn()(
        <CopilotChat ref={ref} className="wide">
          Only text
        </CopilotChat>,
      );
      expect([ref.current === chat(), chat().className]).to.eql([true, 'wide']);
    });

    it('says what to add when a hook has no provider', () => {
      expectNoise();
      for (const [name, hook] of Object.entries(api).filter(([name]) => name.startsWith('use'))) {
        const Lost = () => void hook({ name: 'a' });
        expect(() => renderToString(<Lost />)).to.throw(`${name} needs a provider. Add <CopilotKitProvider>`);
      }
    });

    it('hydrates with no warning, and then works', async () => {
      const agent = new ScriptedAgent([[{ tool: 'look', result: 'Rain' }]]);
      let hydrated = false;
      function Page() {
        useRenderTool({ name: 'look', render: ({ result }) => <output>{result}</output> });
        useEffect(() => void (hydrated = true));
        return (
          <CopilotChat layout="popup" open className="wide">
            <p slot="header">{useAgent().agent.status}</p>
          </CopilotChat>
        );
      }
      const tree = (
        <CopilotKitProvider agent={agent}>
          <Page />
        </CopilotKitProvider>
      );
      const parent = container();
      parent.innerHTML = renderToString(tree);
      // React 18 warns of layout effects when its server renderer runs where there is a document.
      seen.logs = seen.logs.filter((line) => !line.includes('useLayoutEffect does nothing on the server'));
      const rendered = chat();
      await rendered.updateComplete;
      const root = hydrateRoot(parent, tree);
      afterTest(() => root.unmount());
      await until(() => hydrated);
      await rendered.send('Hi');
      await shows('output', 'Rain');
      expect([chat() === rendered, seen.logs]).to.eql([true, []]);
    });

    it('works as a bare tag, whose cards survive a change of its text', async () => {
      const agent = new ScriptedAgent([[{ tool: 'look', result: 'Rain' }]]);
      const render = rootIn();
      await render(<copilot-chat thread-id="t1">one</copilot-chat>);
      chat().agent = agent;
      chat().registerRenderTool({ name: 'look', render: ({ result }) => result });
      await chat().send('Hi');
      await until(() => chat().textContent.includes('Rain'));
      await render(<copilot-chat thread-id="t1">two</copilot-chat>);
      await until(() => chat().textContent === 'twoRain');
      expect(agent.requests[0].threadId).to.equal('t1');
    });
  });
}
