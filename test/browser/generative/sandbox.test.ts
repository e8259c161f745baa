import { sendMouse } from '@web/test-runner-commands';
import { expect } from 'chai';
import * as z from 'zod';
import { readRecording, type Step } from '../../../src/testing/index.js';
import { catchWindows, mountChat, until } from './support.js';

const pause = { pause: true } as const;

async function clickInside(frame: Element) {
  const { x, y } = frame.getBoundingClientRect();
  await sendMouse({ type: 'click', position: [Math.round(x + 20), Math.round(y + 10)] });
}

describe('Open Generative UI', () => {
  const call = (args: object | Step[]) => ({ tool: 'generateSandboxedUi', args }) as Step;
  const LOG = 'const { remote } = Websandbox.connection; const log = (value) => remote.log({ value });';

  /** Generated code tells the test what it sees through `log`. */
  function generate(steps: Step[], ...functions: object[]) {
    const logged: unknown[] = [];
    const log = {
      name: 'log',
      description: 'Logs',
      parameters: { type: 'object' },
      handler: ({ value }: any) => void logged.push(value),
    };
    const mounted = mountChat((input) => (input.messages.length === 1 ? steps : 'Done'), {
      openGenerativeUI: { sandboxFunctions: [log, ...functions] },
    });
    const turn = mounted.chat.send('Make it');
    return {
      ...mounted,
      turn,
      logged,
      logs: (count: number) => until(() => logged.length >= count && logged),
    };
  }
  const run = (script: string, ...functions: object[]) =>
    generate([call({ html: '<p>Hi</p>', jsFunctions: LOG, jsExpressions: [script] })], ...functions);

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
      handler: async ({ n }: any) => (seen.push(n), n * 2),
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

  it('follows its content up and down, as far as a limit', async () => {
    const steps: (() => void)[] = [];
    const next = {
      name: 'next',
      description: '',
      parameters: {},
      handler: () => new Promise<void>((resolve) => steps.push(resolve)),
    };
    const { find } = run(
      `(async () => { for (const height of [400, 50, 1e6]) {
      document.querySelector('p').style.cssText = 'margin: 0; height: ' + height + 'px'; await remote.next();
    } })()`,
      next,
    );
    const frame = await find('iframe');
    for (const height of [404, 54, 1200]) {
      await until(() => frame.clientHeight === height);
      (await until(() => steps.shift()))();
    }
  });

  it('does not chase content that is sized by the frame', async () => {
    const script = `let left = 60; (function tick() { left-- ? requestAnimationFrame(tick) : log(innerHeight) })()`;
    const { logs } = generate([
      call({
        initialHeight: 200,
        html: '<div style="height: 100vh; margin: 10px"></div>',
        jsFunctions: LOG + script,
      }),
    ]);
    expect((await logs(1))[0]).to.be.within(200, 300);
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

  it('has no way to the page or its storage', async () => {
    document.cookie = 'secret=1; max-age=60';
    const { logs } =
      run(`log([() => top.document, () => parent.document, () => localStorage, () => document.cookie]
      .map((attempt) => { try { return attempt() ? 'reached' : 'empty' } catch (error) { return error.name } }))`);
    const [outcomes] = await logs(1);
    expect(outcomes.slice(0, 3)).to.eql(Array(3).fill('SecurityError'));
    expect(outcomes[3]).to.be.oneOf(['SecurityError', 'empty']); // WebKit gives no cookies, instead of throwing.
  });

  it('cannot fetch from the page’s own server', async () => {
    const { logs } = run(
      `fetch('${location.origin}/package.json', { mode: 'no-cors' }).then(() => log('reached'), () => log('blocked'))`,
    );
    expect(await logs(1)).to.eql(['blocked']);
  });

  it('says so when the code tries to navigate', async () => {
    await run(`location = '${location.origin}/package.json'`).note(/tried to leave/);
  });

  it('ignores messages from any window but its own frame', async () => {
    const forged = {
      jsonrpc: '2.0',
      id: 1,
      method: 'call',
      params: { name: 'log', json: '{"value":"forged"}' },
    };
    const { logs } = run(
      `top.postMessage(${JSON.stringify(forged)}, '*'); log('first').then(() => remote.forge()).then(() => log('last'))`,
      { name: 'forge', description: '', parameters: {}, handler: () => postMessage(forged, '*') },
    );
    expect(await logs(2)).to.eql(['first', 'last']);
  });

  for (const [name, script] of [
    ['in turn', 'for (;;) await remote.ask()'],
    ['all at once', 'await Promise.all(Array.from({ length: 50 }, () => remote.ask()))'],
  ]) {
    it(`cannot loop through a function that sends messages, ${name}`, async () => {
      const { chat, logs } = run(`(async () => { ${script} })().catch((error) => log(error.message))`, {
        name: 'ask',
        description: '',
        parameters: {},
        handler: (): unknown => chat.send('Again'),
      });
      expect((await logs(1))[0]).to.include('Too many chat messages');
      await chat.send('Enough');
      expect(chat.messages.filter(({ content }) => content === 'Again').length).to.be.within(1, 4);
    });
  }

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
});

describe('MCP Apps', () => {
  /** An app that shakes hands, runs `script`, and tells the test what it hears by calling the tool `log`. */
  const app = (script: string) => `<body style="margin: 0; height: 100px"><script>
    const waiting = new Map();
    const post = (message) => parent.postMessage({ jsonrpc: '2.0', ...message }, '*');
    const ask = (method, params) => new Promise((resolve) => { const id = waiting.size; waiting.set(id, resolve); post({ id, method, params }); });
    const log = (value) => ask('tools/call', { name: 'log', arguments: { value } });
    let hear = () => {};
    onmessage = ({ data }) => data.method ? hear(data) : waiting.get(data.id)(data.result ?? data.error);
    ask('ui/initialize', { protocolVersion: '2026-01-26' }).then(async (host) => {
      post({ method: 'ui/notifications/initialized' });
      ${script}
    });
  </script>`;
  const activity = {
    activity: 'mcp-apps',
    content: {
      resourceUri: 'ui://app',
      serverHash: 'hash',
      serverId: 'shop',
      toolInput: { id: 7 },
      result: { content: [] },
    },
  };

  function open(resource: object, { onTool = (): Step[] => [], reply = (): Step[] => ['Noted'] } = {}) {
    const logged: any[] = [];
    const mounted = mountChat(
      ({ threadId, runId, messages, forwardedProps }) => {
        const request = forwardedProps.__proxiedMCPRequest;
        if (!request) return messages.length === 1 ? [activity] : reply();
        const answer = (result: object) => ({ type: 'RUN_FINISHED', threadId, runId, result });
        if (request.method === 'resources/read')
          return [answer('error' in resource ? resource : { contents: [resource] })];
        if (request.params.name !== 'log') return [...onTool(), answer({ error: 'No such tool' })];
        logged.push(request.params.arguments.value);
        return [answer({ content: [] })];
      },
      { mcpApps: true },
    );
    const turn = mounted.chat.send('Open it');
    return {
      ...mounted,
      turn,
      logged,
      logs: (count: number) => until(() => logged.length >= count && logged),
    };
  }
  const start = (script: string, options?: Parameters<typeof open>[1]) =>
    open({ text: app(script) }, options);

  it('shakes hands, then gives the input and the result, without touching the conversation', async () => {
    const { chat, agent, logs, texts } = start(
      `const heard = [host]; hear = (message) => heard.push(message) === 3 && log(heard);`,
    );
    const [[host, input, result]] = await logs(1);
    expect(host.protocolVersion).to.equal('2026-01-26');
    expect(host.hostContext).to.include({ theme: 'light', displayMode: 'inline' });
    expect(input).to.deep.include({
      method: 'ui/notifications/tool-input',
      params: { arguments: { id: 7 } },
    });
    expect(result).to.deep.include({ method: 'ui/notifications/tool-result', params: { content: [] } });
    expect(texts('.note')).to.eql([]);

    const [own, ...proxied] = agent.requests;
    expect(proxied[0].forwardedProps.__proxiedMCPRequest).to.eql({
      serverHash: 'hash',
      serverId: 'shop',
      method: 'resources/read',
      params: { uri: 'ui://app' },
    });
    expect(
      proxied.filter(({ threadId, messages }) => threadId === own.threadId || messages.length > 0),
    ).to.eql([]);
    expect(chat.messages.map(({ role }) => role)).to.eql(['user', 'activity']);
  });

  it('reads an app that comes as a blob', async () => {
    const blob = btoa(String.fromCharCode(...new TextEncoder().encode(app(`log('Grüße')`))));
    expect(await open({ blob, mimeType: 'text/html;profile=mcp-app' }).logs(1)).to.eql(['Grüße']);
  });

  it('answers failures and unknown methods with errors', async () => {
    const { logs } = start(
      `log(await Promise.all([ask('tools/call', { name: 'x' }), ask('constructor'), ask('ping'), ask('ui/message', { content: [] })]))`,
    );
    const [[failed, unknown, pong, empty]] = await logs(1);
    expect([failed.message, unknown.code, pong, empty.code]).to.eql(['No such tool', -32601, {}, -32000]);
  });

  it('sends a message at once while an app floods its server', async () => {
    const { chat, agent } = start(`for (let n = 0; n < 500; n++) ask('tools/call', { name: 'slow' })`, {
      onTool: () => [pause],
    });
    await until(() => agent.requests.length === 5);
    expect(chat.status).to.equal('idle');
    await chat.send('Hello');
    expect(chat.messages.at(-1)!.content).to.equal('Noted');
    expect(agent.requests).to.have.length(6);
  });

  it('takes its size from the app, as far as a limit, and tells it of a new theme', async () => {
    const { chat, find, logs } =
      start(`const size = (height) => post({ method: 'ui/notifications/size-changed', params: { height } });
      size(123); hear = ({ params }) => { if (params.theme) { log(params.theme); size(1e9); } };`);
    const frame = await find('iframe');
    await until(() => frame.clientHeight === 123);
    chat.style.colorScheme = 'dark';
    expect(await logs(1)).to.eql(['dark']);
    await until(() => frame.clientHeight === 1200);
  });

  it('lets an app send three messages unasked, and more once a person uses it', async () => {
    const { chat, find, logs } =
      start(`const say = (text) => ask('ui/message', { role: 'user', content: [{ type: 'text', text }] });
      let sent = 0; while (!(await say('Loop')).code) sent++;
      onclick = () => say('Clicked'); log(sent);`);
    expect(await logs(1)).to.eql([3]);
    await until(() => chat.status === 'idle');
    const frame = await find('iframe');
    frame.scrollIntoView();
    await clickInside(frame);
    await until(() => chat.messages.some(({ content }) => content === 'Clicked'));
  });

  it('stops apps that each make the agent open another', async () => {
    const { all, logs } = start(
      `const { code } = await ask('ui/message', { content: [{ type: 'text', text: 'More' }] }); if (code) log('refused')`,
      { reply: () => [activity] },
    );
    await logs(1);
    expect(all('iframe')).to.have.length(4);
  });

  it('opens safe links, and only for a person', async () => {
    const opened = catchWindows();
    const url = `${location.origin}/page`;
    const { find, logs } = start(`const visit = (url) => ask('ui/open-link', { url });
      onclick = async () => log([await visit('javascript:alert(1)'), await visit('${url}')]); log(await visit('${url}'));`);
    await logs(1);
    await clickInside(await find('iframe'));
    expect(await logs(2)).to.eql([{ isError: true }, [{ isError: true }, {}]]);
    expect(opened).to.eql([[url, '_blank', 'noopener,noreferrer']]);
  });

  it('passes an app’s context to the model, and tears the app down with its thread', async () => {
    const { chat, agent, logs } =
      start(`await ask('ui/update-model-context', { structuredContent: { page: 2 } });
      hear = async ({ id, method }) => { if (method === 'ui/resource-teardown') { await log('saved'); post({ id, result: {} }); } }; log('ready');`);
    await logs(1);
    await chat.send('Which page?');
    expect(agent.requests.at(-1)!.context.map(({ value }) => value)).to.eql(['{"page":2}']);
    chat.newThread();
    expect(await logs(2)).to.eql(['ready', 'saved']);
    await until(() => !chat.shadowRoot!.querySelector('iframe'));
    await chat.send('Hello');
    expect(agent.requests.findLast(({ messages }) => messages.length)!.context).to.eql([]);
  });

  it('explains a resource that cannot be read', async () => {
    await open({ error: 'Resource not found' }).note(/app could not be shown.*Resource not found/);
    await open({ mimeType: 'image/png', blob: 'AAAA' }).note(/holds no HTML/);
  });
});
