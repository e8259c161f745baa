import { expect } from 'chai';
import { run } from './open-ui-support.js';

describe('the isolation of generated UI', () => {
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
});
