import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import type { RunAgentInput } from '@ag-ui/core';
import { RunAgentInputSchema } from '@ag-ui/core/schemas';
import { build } from 'esbuild';
import type { Page } from 'playwright-core';
import { press, REGISTER_TOOLS, say, shows } from '../support/chat-page.js';
import { createAgent } from '../support/runtime.js';
import { handlerRuns, openChat, runtime, site, tools } from '../support/runtime-chat.js';
import { projectRoot, startAgent } from '../support/servers.js';

describe('bare agent servers', () => {
  /** A new agent for each request, so that nothing but the request carries the conversation. */
  async function* think(input: RunAgentInput) {
    const events: object[] = [];
    await new Promise<void>((complete, error) => {
      const next = (event: object) => events.push(event);
      createAgent(runtime.model, tools).run(input).subscribe({ next, complete, error });
    });
    yield* events;
  }

  async function converse(page: Page) {
    await say(page, 'rename');
    await shows(page, 'Results: title is Oslo');
    await say(page, 'pay');
    await press(page, 'Allow payment');
    await shows(page, 'Results: yes to payment');
    assert.equal(await handlerRuns(page), 1);
  }

  it('complete a conversation while two of them take the requests in turn', async (t) => {
    const servers = [await startAgent(think), await startAgent(think)];
    t.after(() => Promise.all(servers.map((server) => server.close())));
    const balance = `
      const urls = ${JSON.stringify(servers.map(({ url }) => url))};
      chat.fetch = (_url, init) => fetch(urls.reverse()[0], init);`;
    await converse(await openChat(t, 'agent-url="/agent"', REGISTER_TOOLS + balance));
    for (const { requests } of servers) {
      assert.equal(requests.length, 2);
      for (const request of requests) RunAgentInputSchema.parse(request);
    }
  });

  it('are reached through an HttpAgent given as .agent', async (t) => {
    const server = await startAgent(think);
    t.after(() => server.close());
    const { outputFiles } = await build({
      stdin: { contents: `export { HttpAgent } from '@ag-ui/client';`, resolveDir: projectRoot },
      bundle: true,
      format: 'esm',
      write: false,
    });
    const script = `
      import { HttpAgent } from '${site.add('/ag-ui-client.js', outputFiles[0]!.text)}';
      ${REGISTER_TOOLS}
      chat.agent = new HttpAgent({ url: '${server.url}' });`;
    await converse(await openChat(t, '', script));
    assert.equal(server.requests.length, 4);
  });
});
