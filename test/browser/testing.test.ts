import { expect } from 'chai';
import '../../src/index.js';
import { readRecording, Recorder, Replay, ScriptedAgent } from '../../src/testing/index.js';

describe('the testing kit in a browser', () => {
  afterEach(() => document.querySelector('copilot-chat')?.remove());

  it('holds a card in a state of the test’s choosing', async () => {
    const chat = document.body.appendChild(document.createElement('copilot-chat'));
    const agent = new ScriptedAgent([[{ tool: 'getWeather', args: { city: 'Oslo' } }, { pause: true }]]);
    chat.agent = agent;
    chat.registerRenderTool({ name: 'getWeather', render: ({ status, args }) => `${args.city}: ${status}` });
    void chat.send('How is Oslo?');
    await agent.paused();
    await chat.updateComplete;
    expect(chat.textContent).to.equal('Oslo: executing');
  });

  it('replays the bytes of a UTF-16 file', async () => {
    const saved = 'data: {"type":"TEXT_MESSAGE_CHUNK","messageId":"m","delta":"Tromsø"}';
    const bytes = Uint16Array.from(`\uFEFF${saved}`, (unit) => unit.charCodeAt(0));
    const chat = document.body.appendChild(document.createElement('copilot-chat'));
    chat.agent = new ScriptedAgent(readRecording(bytes.buffer));
    await chat.send('Where to?');
    expect(chat.messages.at(-1).content).to.equal('Tromsø');
  });

  it('records an element, and replays the answer to its card in another', async () => {
    function addChat() {
      const chat = document.body.appendChild(document.createElement('copilot-chat'));
      chat.registerHumanInTheLoop({
        name: 'confirm',
        render: ({ respond, result }) =>
          result ??
          Object.assign(document.createElement('button'), { onclick: () => respond?.('Confirmed') }),
      });
      return chat;
    }
    const live = addChat();
    live.agent = new ScriptedAgent([[{ tool: 'confirm' }], 'Booked']);
    const recorder = new Recorder(live);
    await live.send('Book it');
    await live.updateComplete;
    live.querySelector('button').click();
    while (live.status !== 'idle') await new Promise((resolve) => setTimeout(resolve));
    live.remove();

    const replaying = addChat();
    await new Replay(replaying, recorder.save()).play();
    await replaying.updateComplete;
    expect(replaying.textContent).to.equal('Confirmed');
    expect(replaying.turns.map((turn) => turn.text)).to.deep.equal(['Book it', 'Booked']);
  });
});
