import { expect } from 'chai';
import { html } from 'lit';
import '../../src/index.js';
import { ChatDriver, readRecording, Recorder, Replay, ScriptedAgent } from '../../src/testing/index.js';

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

  it('has a driver that fills in a list of choices', async () => {
    const chat = document.body.appendChild(document.createElement('copilot-chat'));
    const responseSchema = { type: 'object', properties: { seat: { enum: [...'ABCDEFGHJK'] } } };
    const agent = new ScriptedAgent([[{ interrupt: { responseSchema } }], 'Booked']);
    chat.agent = agent;
    const driver = new ChatDriver();
    await driver.send('Book it');
    const refusal = await driver.fill(/Seat/, 'Z').catch(({ message }) => message);
    expect(refusal).to.include('no option named "Z"');
    await driver.fill(/Seat/, 'C');
    await driver.click('Submit');
    expect(agent.requests[1].resume[0].payload).to.eql({ seat: 'C' });
  });

  it('has a driver that commits what it fills in, and does not see into a closed dialog', async () => {
    const chat = document.body.appendChild(document.createElement('copilot-chat'));
    const days: string[] = [];
    const onChange = ({ target }) => days.push(target.value);
    chat.agent = new ScriptedAgent([[{ tool: 'plan', result: 'ok' }]]);
    chat.registerRenderTool({
      name: 'plan',
      render: () =>
        html`<label>Day <input type="date" @change=${onChange} /></label>
          <dialog>Sure?</dialog>`,
    });
    const driver = new ChatDriver();
    await driver.send('Plan it');
    await driver.fill('Day', '2030-01-02');
    expect([days, driver.lastReply]).to.eql([['2030-01-02'], 'Day']);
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
