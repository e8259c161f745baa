import { expect } from 'chai';
import * as z from 'zod';
import { readRecording } from '../../../src/testing/index.js';
import { call, generate, LOG, run } from './open-ui-support.js';
import { clickInside, mountChat, pause, until } from './support.js';

describe('Open Generative UI', () => {
  it('offers its tool and describes the functions, only when it is on', async () => {
    const off = mountChat(['Hi'], {});
    await off.chat.send('Hi');
    expect(off.agent.requests[0].tools).to.eql([]);

    const { agent, turn } = run('', {
      name: 'pick',
      description: 'Picks',
      parameters: z.object({ id: z.number() }),
      handler() {},
    });
    await turn;
    expect(agent.requests[0].tools.map(({ name }) => name)).to.eql(['generateSandboxedUi']);
    expect(JSON.parse(agent.requests[0].context[0].value).functions[1].parameters.required).to.eql(['id']);
    expect(agent.requests[1].messages.at(-1)!.content).to.equal('UI generated');
  });

  for (const name of ['open-generative-ui-1', 'open-generative-ui-plain']) {
    it(`draws ${name} once, with no other card`, async () => {
      const recording = await (await fetch(`/test/fixtures/recordings/${name}.sse`)).text();
      const { chat, all, find, texts } = mountChat([...readRecording(recording), 'Done'], {
        openGenerativeUI: true,
      });
      await chat.send('Make it');
      const frame = await find('iframe');
      await until(() => frame.checkVisibility({ opacityProperty: true }) && frame.clientHeight !== 120);
      expect(all('iframe')).to.have.length(1);
      expect(texts('.note')).to.eql([]);
      expect(chat.textContent + chat.shadowRoot!.textContent).not.to.match(
        /generateSandboxedUi|open-generative-ui/,
      );
    });
  }

  it('previews without scripts, then runs each script once and in order', async () => {
    const tell = (value: string) => `Websandbox.connection.remote.log({value:'${value}'})`;
    const { chat, agent, find, note, logs, logged, turn } = generate([
      call([
        '{"placeholderMessages":["Mixing paint"]',
        pause,
        `,"css":"div{height:77px}","html":"<script>${tell('inline')}</script><svg onload=\\"window.log||${tell('handler')}\\" hidden style=display:none></svg><div></div><di`,
        pause,
        'v></div>',
        pause,
        `","jsFunctions":"${LOG}","jsExpressions":["log(1)","document.addEventListener('DOMContentLoaded',()=>log(3))","log(2)"]}`,
      ]),
    ]);
    await note(/Mixing paint/);
    const frame = await find('iframe');
    for (const height of [81, 158]) {
      await agent.paused();
      agent.resume();
      await until(() => frame.clientHeight === height);
    }
    expect(logged).to.eql([]);
    agent.resume();
    await turn;
    await logs(4);
    chat.openGenerativeUI = { ...(chat.openGenerativeUI as object) };
    await chat.send('More');
    expect(logged.filter((value) => value !== 'handler')).to.eql(['inline', 1, 2, 3]);
    expect(await find('iframe')).to.equal(frame);
  });

  it('validates arguments, and returns results and errors to the caller', async () => {
    const seen: unknown[] = [];
    const double = {
      name: 'double',
      description: '',
      parameters: z.object({ n: z.number().default(2) }),
      handler: async ({ n }: any) => {
        seen.push(n);
        return n * 2;
      },
    };
    const broken = {
      name: 'broken',
      description: '',
      parameters: {},
      handler: () => Promise.reject(new Error('Out of stock')),
    };
    const { logs } = run(
      `Promise.all([remote.double(), remote.double({ n: 0 }), remote.double({ n: 'x' }), remote.broken(), remote.toString()]
      .map((call) => call.catch((error) => error.message))).then(log)`,
      double,
      broken,
    );
    const [[four, zero, invalid, thrown, unlisted]] = (await logs(1)) as any;
    expect([four, zero, thrown]).to.eql([4, 0, 'Out of stock']);
    expect(invalid).to.match(/Invalid arguments for "double".*number/);
    expect(unlisted).to.include('no function "toString"');
    expect(seen).to.eql([2, 0]);
  });

  it('is told the chat’s colours, and when they change', async () => {
    const { chat, logs } =
      run(`const tell = () => { const { style } = document.documentElement; return style.colorScheme + ' ' + style.getPropertyValue('--chat-accent') };
      log(tell()); new MutationObserver(() => tell().startsWith('dark') && log(tell())).observe(document.documentElement, { attributes: true })`);
    await logs(1);
    chat.style.colorScheme = 'dark';
    chat.style.setProperty('--copilot-accent', 'rgb(1, 2, 3)');
    expect((await logs(2))[1]).to.equal('dark rgb(1, 2, 3)');
  });

  it('starts again when the chat is moved, which reloads any frame', async () => {
    const { chat, logs, turn } = run(`log('started')`);
    await logs(1);
    await turn;
    document.body.prepend(chat);
    expect(await logs(2)).to.eql(['started', 'started']);
  });

  it('shows what a script threw, and runs the next', async () => {
    const { note, logs, errors } = generate([
      call({
        html: 'Hi',
        jsFunctions: LOG,
        jsExpressions: ['throw new Error("Boom </script>")', 'log("next")'],
      }),
    ]);
    await note(/ran into an error.*Boom/);
    expect(await logs(1)).to.eql(['next']);
    expect(errors.map(({ code }) => code)).to.eql(['generative-ui-failed']);
  });

  it('explains a generation that is empty, invalid or stopped', async () => {
    await generate([call({})]).note(/no HTML/);
    await generate([call({ html: 5 })]).note(/could not be shown.*html/);
    const { chat, agent, all, note } = generate([call(['{"html":"<p>Hi', pause])]);
    await agent.paused();
    chat.stop();
    await note(/not finished/);
    expect(all('iframe, [aria-busy=true]')).to.have.length(0);
  });

  for (const [name, script] of [
    ['a script that throws', 'drawChart()'],
    ['an async function that fails at once', '(async () => drawChart())()'],
  ]) {
    it(`tells the model of ${name}, in the tool’s result`, async () => {
      const { agent, turn } = run(script);
      await turn;
      expect(agent.requests[1].messages.at(-1)!.content).to.match(/^The page failed.*drawChart/);
      expect(agent.requests[1].context).to.have.length(1);
    });
  }

  it('tells the model of a later error with the next request', async () => {
    const { chat, agent, find, note, turn } = run('onclick = () => drawChart()');
    await turn;
    await clickInside(await find('iframe'));
    await note(/ran into an error/);
    await chat.send('Nothing happens');
    expect(agent.requests[1].messages.at(-1)!.content).to.equal('UI generated');
    expect(agent.requests[2].context.at(-1)!.value).to.include('drawChart');
  });

  it('answers the call when the page draws it with a renderer of its own', async () => {
    const { chat, agent } = mountChat([[call({ html: 'Hi' })], 'Done'], { openGenerativeUI: true });
    chat.registerRenderTool({ name: 'generateSandboxedUi', render: () => 'Mine' });
    await chat.send('Make it');
    expect(agent.requests[1].messages.at(-1)!.content).to.equal('UI generated');
  });
});
