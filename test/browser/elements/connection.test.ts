import { expect } from 'chai';
import { buttons, mountChat, part, press, textOf, until } from './harness.js';

const chunk = (delta: string) => ({ type: 'TEXT_MESSAGE_CHUNK', messageId: 'm', delta });
const notice = (chat) => textOf(part(chat, 'notice'));

/** Holds back the page's timers of one length until `fire` is called. */
function holdTimers(ms: number) {
  const { setTimeout } = window;
  let held: (() => void) | undefined;
  window.setTimeout = ((callback, delay, ...rest) => {
    if (delay !== ms) return setTimeout(callback, delay, ...rest);
    held = callback;
    return 0;
  }) as typeof setTimeout;
  return { fire: () => held!(), restore: () => (window.setTimeout = setTimeout) };
}

describe('a connection that can break', () => {
  let timers: ReturnType<typeof holdTimers> | undefined;
  afterEach(() => timers?.restore());

  it('says that it is reconnecting, and rejoins when the browser comes online', async () => {
    timers = holdTimers(1000);
    const agent = {
      async *run() {
        yield chunk('Half');
      },
      async *rejoin() {
        yield* [chunk('Half and half'), { type: 'RUN_FINISHED' }];
      },
    };
    const { chat } = mountChat([], { agent });
    const sending = chat.send('Hi');
    await until(() => notice(chat));
    expect(notice(chat)).to.equal('The connection was lost. Reconnecting… Stop');
    expect([chat.connection, chat.turns[1].interrupted]).to.deep.equal(['reconnecting', false]);

    dispatchEvent(new Event('online'));
    await sending;
    await until(() => !notice(chat));
    expect(chat.turns[1].text).to.equal('Half and half');
  });

  it('offers Stop after a long silence, and then one click asks again', async () => {
    timers = holdTimers(30_000);
    const { chat, agent } = mountChat([[{ pause: true }], 'Here it is']);
    void chat.send('Hi');
    await until(() => agent.requests.length);
    await until(() => (timers!.fire(), notice(chat)));
    expect(notice(chat)).to.equal('Still waiting for the assistant… Stop');

    part(chat, 'notice').querySelector('button').click();
    await until(() => buttons(chat, 'Retry').length);
    await press(chat, 'Retry');
    await until(() => chat.status === 'idle' && chat.turns[1]?.text === 'Here it is');
    await until(() => !buttons(chat, 'Retry').length);
    expect(agent.requests[1].messages).to.have.length(1);
  });

  it('counts down to the time that Retry-After names', async () => {
    const fetch = async () => new Response('Too many', { status: 429, headers: { 'retry-after': '20' } });
    const { chat } = mountChat([], { agent: undefined, agentUrl: '/agent', fetch });
    await chat.send('Hi');
    const first = await until(() => notice(chat));
    expect(first).to.match(/You can try again in \d+ seconds\./);
    await until(() => notice(chat) !== first);
  });
});
