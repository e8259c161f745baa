// The view model as `useAgent` gives it, in React and in Vue.
import { expect } from 'chai';
import { ScriptedAgent } from '../../../src/testing/index.js';
import type { Framework } from './hooks-suite.js';
import { $, container, resultsOf, settle, shows, until } from './support.js';

export function useAgentSuite({ api, h, read, mount }: Framework) {
  const chat = () => document.querySelector('copilot-chat');
  const output = (text) => h('output', null, String(text));
  const transcript = ({ turns }) => turns.map(({ role, text }) => output(`${role}: ${text}`));
  const contentsOf = ({ messages }) => messages.map(({ content }) => content);

  /** Mounts a component that draws the nodes which `draw` returns for the latest snapshot. */
  async function start(script, draw, { options = {}, setup = () => {} } = {}) {
    const agent = new ScriptedAgent(script);
    let handle;
    await mount(container(), { agent, ...options }, () => {
      setup();
      handle = api.useAgent().agent;
      return () => h('div', null, ...[draw(read(handle))].flat());
    });
    return { agent, now: () => read(handle) };
  }

  describe('the view model of useAgent', () => {
    it('follows a streaming turn, and keeps the identity of the turn before it', async () => {
      const { agent, now } = await start([[{ text: ['One', { pause: true }, ' two'] }]], transcript);
      void now().send('Hi');
      await shows('output', 'user: Hi', 'assistant: One');
      const [question, reply] = now().turns;
      expect(reply.streaming).to.be.true;
      await agent.paused();
      agent.resume();
      await shows('output', 'user: Hi', 'assistant: One two');
      await until(() => !now().turns[1].streaming);
      expect(now().turns[0]).to.equal(question);
      expect([now().turns[1].id, reply.text]).to.eql([reply.id, 'One']);
    });

    it("answers a question through its part's respond", async () => {
      const buttons = ({ turns }) =>
        turns
          .flatMap(({ parts }) => parts)
          .filter(({ respond }) => respond)
          .map(({ respond }) => h('button', { onClick: () => respond('yes') }));
      const setup = () => api.useHumanInTheLoop({ name: 'ask', render: () => null });
      const { agent, now } = await start([[{ tool: 'ask' }], 'Done'], buttons, { setup });
      await now().send('Hi');
      (await until(() => $('button'))).click();
      await until(() => resultsOf(agent.requests[1])[0] === 'yes' && !$('button'));
    });

    it('lists a message that waits in queued, and not in turns', async () => {
      const draw = (agent) => [
        ...transcript(agent),
        ...agent.queued.map(({ text }) => output(`queued: ${text}`)),
      ];
      const { agent, now } = await start([['One', { pause: true }], 'Two'], draw);
      void now().send('First');
      await agent.paused();
      void now().send('Second');
      await shows('output', 'user: First', 'assistant: One', 'queued: Second');
      agent.resume();
      await shows('output', 'user: First', 'assistant: One', 'user: Second', 'assistant: Two');
    });

    it("shares the draft with the chat's composer, and keeps a field that setDraft leaves out", async () => {
      const { now } = await start([], ({ draft }) => [output(draft.text), h(api.CopilotChat, null)]);
      const image = { type: 'image', source: { type: 'data', value: 'AAAA', mimeType: 'image/png' } };
      now().setDraft({ attachments: [image] });
      now().setDraft({ text: 'From the host' });
      await shows('output', 'From the host');
      const composer = await until(() => chat().shadowRoot.querySelector('textarea'));
      await until(() => composer.value === 'From the host');
      composer.value = 'Typed';
      composer.dispatchEvent(new Event('input', { bubbles: true }));
      await shows('output', 'Typed');
      expect(now().draft).to.eql({ text: 'Typed', attachments: [image] });
    });

    it('edits a message, and regenerates a reply', async () => {
      const { agent, now } = await start(['One', 'Two', 'Three'], transcript);
      await now().send('Hi');
      await shows('output', 'user: Hi', 'assistant: One');
      await now().edit(now().turns[0].id, 'Hello');
      await shows('output', 'user: Hello', 'assistant: Two');
      await now().regenerate();
      await shows('output', 'user: Hello', 'assistant: Three');
      expect(agent.requests.map(contentsOf)).to.eql([['Hi'], ['Hello'], ['Hello']]);
    });

    it('selects and deletes a branch, and the state follows', async () => {
      const draw = ({ turns, state }) => [
        ...turns.map(({ text, branch }) => output(`${text} ${branch.index + 1}/${branch.count}`)),
        output(state.step),
      ];
      const { now } = await start(
        [
          [{ state: { step: 1 } }, 'One'],
          [{ state: { step: 2 } }, 'Two'],
        ],
        draw,
      );
      await now().send('Hi');
      await now().regenerate();
      await shows('output', 'Hi 1/1', 'Two 2/2', '2');
      now().selectBranch(now().turns[1].id, 0);
      await shows('output', 'Hi 1/1', 'One 1/2', '1');
      now().deleteBranch(now().turns[1].id);
      await shows('output', 'Hi 1/1', 'Two 1/1', '2');
    });

    it('attaches a file, follows its upload, and sends it with the message', async () => {
      let finish;
      const upload = (_, { onProgress }) => {
        onProgress(0.5);
        return new Promise((resolve) => (finish = resolve));
      };
      const draw = (agent) => [
        ...transcript(agent),
        ...agent.uploads.map(({ name, progress }) => output(`${name} ${progress}`)),
      ];
      const { agent, now } = await start(['Got it'], draw, { options: { upload } });
      void now().attach([new File(['x'], 'a.txt')]);
      await shows('output', 'a.txt 0.5');
      void now().send('Read');
      finish({ url: 'https://files.test/a' });
      await shows('output', 'user: Read', 'assistant: Got it');
      expect(contentsOf(agent.requests[0])[0][1].source.value).to.equal('https://files.test/a');
    });

    it('rates a reply, and clears the rating', async () => {
      const { now } = await start(['One'], ({ turns }) => output(turns[1]?.rating ?? turns.length));
      await now().send('Hi');
      await shows('output', '2');
      now().rate(now().turns[1].id, 'up');
      await shows('output', 'up');
      now().rate(now().turns[1].id, null);
      await shows('output', '2');
    });

    it('replaces the history with setMessages, and follows the thread', async () => {
      const draw = (agent) => [output(agent.threadId), ...transcript(agent), h(api.CopilotChat, null)];
      const { now } = await start([], draw, { options: { threadId: 'first' } });
      now().setMessages([{ id: 'm', role: 'user', content: 'Old' }]);
      await shows('output', 'first', 'user: Old');
      chat().threadId = 'second';
      await shows('output', 'second');
    });

    it('is not woken by typing unless it reads the draft', async () => {
      let renders = 0;
      const { now } = await start([], (agent) => {
        renders++;
        return transcript(agent);
      });
      await settle();
      const before = renders;
      now().setDraft({ text: 'Typing' });
      await settle();
      expect(renders).to.equal(before);
      expect(now().draft.text).to.equal('Typing');
    });

    it('is not woken by a delta unless it reads the turns', async () => {
      let renders = 0;
      const script = [[{ text: ['One', { pause: true }, ' two', { pause: true }] }]];
      const { agent, now } = await start(script, ({ status, draft }) => {
        renders++;
        return output(status + draft.text);
      });
      void now().send('Hi');
      await agent.paused();
      await shows('output', 'running');
      await settle();
      const before = renders;
      agent.resume();
      await agent.paused();
      await settle();
      expect(renders).to.equal(before);
      expect(now().turns[1].text).to.equal('One two');
    });

    it('keeps the identity of its functions', async () => {
      const { now } = await start(['One'], transcript);
      const first = now();
      await first.send('Hi');
      await shows('output', 'user: Hi', 'assistant: One');
      for (const name of [
        'edit',
        'regenerate',
        'selectBranch',
        'deleteBranch',
        'rate',
        'setDraft',
        'setMessages',
      ]) {
        expect(now()[name], name).to.be.a('function').and.to.equal(first[name]);
      }
    });
  });
}
