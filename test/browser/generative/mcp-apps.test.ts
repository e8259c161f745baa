import { expect } from 'chai';
import { app, open, start } from './mcp-apps-support.js';
import { until } from './support.js';

describe('MCP Apps', () => {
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

  it('loads an app again on Retry', async () => {
    const resource: { error?: string; text: string } = {
      error: 'Server restarting',
      text: app(`log('started')`),
    };
    const { find, logs, note, texts } = open(resource);
    await note(/Server restarting/);
    delete resource.error;
    (await find('.note button')).click();
    expect(await logs(1)).to.eql(['started']);
    expect(texts('.note')).to.eql([]);
  });

  it('forbids eval to an app that declares no policy', async () => {
    const text = app(`try { log(eval('"allowed"')) } catch (error) { log(error.name) }`);
    expect(await open({ text }).logs(1)).to.eql(['EvalError']);
    expect(await open({ text, _meta: { ui: { csp: { connectDomains: [] } } } }).logs(1)).to.eql(['allowed']);
  });

  it('keeps an app’s view state with the thread and from the agent, and refuses one that is too large', async () => {
    const { chat, agent, logs } = start(`const { viewState } = host.hostContext;
      await ask('ui/set-view-state', { state: { opened: (viewState?.opened ?? 0) + 1, note: 'private' } });
      const { message } = await ask('ui/set-view-state', { state: { text: 'é'.repeat(40000) } });
      log([viewState?.opened ?? null, message]);`);
    expect(await logs(1)).to.eql([[null, 'View state may have 65536 bytes at most.']]);
    const { threadId } = chat;
    chat.newThread();
    await chat.updateComplete;
    chat.threadId = threadId;
    expect((await logs(2))[1][0]).to.equal(1);
    await chat.send('Hello');
    expect(JSON.stringify(agent.requests)).not.to.include('private');
  });
});
