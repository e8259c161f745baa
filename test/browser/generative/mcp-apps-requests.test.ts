import { expect } from 'chai';
import { activity, app, start } from './mcp-apps-support.js';
import { mountChat, pause, until } from './support.js';

describe('the requests of MCP Apps', () => {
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

  it('loads and serves an app while the calls of two others hang', async () => {
    const hung: string[] = [];
    const pages: Record<string, string> = {
      hanging: app(`for (let n = 0; n < 3; n++) ask('tools/call', { name: 'hang' })`),
      working: app(
        `for (let n = 0; n < 3; n++) await ask('tools/call', { name: 'work' }); ask('ui/message', { content: [{ type: 'text', text: 'Worked' }] })`,
      ),
    };
    const { chat } = mountChat(
      ({ threadId, runId, messages, forwardedProps }) => {
        const request = forwardedProps.__proxiedMCPRequest;
        const serverHash = String(messages.at(-1)?.content);
        if (serverHash === 'Worked') return 'Good';
        if (!request) return [{ ...activity, content: { ...activity.content, serverHash } }];
        const result = { contents: [{ text: pages[request.serverHash] }] };
        if (request.params.name !== 'hang') return [{ type: 'RUN_FINISHED', threadId, runId, result }];
        hung.push(runId);
        return [pause];
      },
      { mcpApps: true },
    );
    await chat.send('hanging');
    await until(() => hung.length === 3);
    await chat.send('hanging');
    await until(() => hung.length === 4);
    await chat.send('working');
    await until(() => chat.messages.at(-1)!.content === 'Good');
  });

  it('frees the place of a call that the app cancels', async () => {
    const { logs } = start(
      `const ids = ['a', 'b', 'c'];
      for (const id of ids) post({ id, method: 'tools/call', params: { name: 'slow' } });
      await ask('ping');
      for (const requestId of ids) post({ method: 'notifications/cancelled', params: { requestId } });
      log('served');`,
      { onTool: () => [pause] },
    );
    expect(await logs(1)).to.eql(['served']);
  });

  it('keeps to a few threads however often an app polls, even if its calls fail', async () => {
    const { agent, logs } = start(
      `for (let n = 0; n < 10; n++) await Promise.all([1, 2, 3, 4].map(() => ask('tools/call', { name: 'poll' }))); log('done')`,
    );
    await logs(1);
    const threadIds = agent.requests.slice(1).map(({ threadId }) => threadId);
    expect(threadIds).to.have.length(42);
    expect(new Set(threadIds).size).to.be.at.most(3);
  });
});
