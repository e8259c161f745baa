import { expect } from 'chai';
import { ScriptedAgent } from '../../../src/testing/index.js';
import { namespace, open, until } from './support.js';

const entry = (path: string) => JSON.stringify(new URL(`../../../src/${path}`, import.meta.url).href);

/** Opens the thread in a frame, types a draft there, and takes the frame away before any timer can save it. */
async function typeAndLeave(text: string) {
  const frame = document.createElement('iframe');
  frame.srcdoc = `<script type="module">
    import { Conversation } from ${entry('headless/index.ts')};
    window.chat = new Conversation({ agentUrl: '/agent', persist: '${namespace}' });
    chat.openThread('t');
    chat.retain();
  </script>`;
  document.body.append(frame);
  const page = frame.contentWindow as any;
  await until(() => page.chat?.status === 'idle');
  page.chat.draft = { text };
  frame.remove();
}

const backups = () => Object.keys(localStorage).filter((key) => key.includes(namespace));

describe('a draft that is typed just before its page goes', () => {
  it('is there next time, in a thread with messages, and not again once it was sent', async () => {
    const first = await open(new ScriptedAgent(['Hello']));
    await first.chat.send('Hi');
    await first.close();
    await typeAndLeave('half a thought');

    const second = await open(new ScriptedAgent(['Yes']));
    expect([second.chat.draft.text, second.chat.turns.length, backups()]).to.deep.equal([
      'half a thought',
      2,
      [],
    ]);
    second.chat.draft = { text: '' };
    await second.chat.send('half a thought');
    await second.close();
    expect((await open()).chat.draft.text).to.equal('');
  });

  it('is there next time, in a thread that was never saved', async () => {
    await typeAndLeave('first words');
    const tab = await open(new ScriptedAgent(['Hello']));
    expect([tab.chat.draft.text, await tab.chat.listThreads()]).to.deep.equal(['first words', []]);
    await tab.chat.send('Hi');
    await tab.close();
    const { chat, errors } = await open();
    expect([chat.turns.length, errors]).to.deep.equal([2, []]);
  });

  it('is backed up when the page is only hidden, until the next save', async () => {
    const tab = await open(new ScriptedAgent(['Hello']));
    await tab.chat.send('Hi');
    tab.chat.draft = { text: 'half a thought' };
    Object.defineProperty(document, 'hidden', { value: true, configurable: true });
    document.dispatchEvent(new Event('visibilitychange'));
    delete (document as any).hidden;
    expect(backups()).to.have.length(1);
    // The save finds the draft as it is stored, and so does not write it.
    tab.chat.draft = { text: '' };
    await tab.close();
    expect([backups(), (await open()).chat.draft.text]).to.deep.equal([[], '']);
  });

  for (const method of ['deleteThread', 'clearThreads'] as const) {
    it(`is removed by ${method}`, async () => {
      await typeAndLeave('my PIN is 1234');
      await (await open(undefined, { threadId: 'other' })).chat[method]('t');
      expect([backups(), (await open()).chat.draft.text]).to.deep.equal([[], '']);
    });
  }
});
