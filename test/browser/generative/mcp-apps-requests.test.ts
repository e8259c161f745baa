import { expect } from 'chai';
import { start } from './mcp-apps-support.js';
import { pause, until } from './support.js';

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
});
