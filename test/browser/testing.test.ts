import { expect } from 'chai';
import '../../src/index.js';
import { readRecording, ScriptedAgent } from '../../src/testing/index.js';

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
});
