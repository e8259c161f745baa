// A whole chat that a host draws by itself, from nothing but the public members of `Conversation`.
import { expect } from 'chai';
import { html, nothing, render } from 'lit';
import { live } from 'lit/directives/live.js';
import { repeat } from 'lit/directives/repeat.js';
import { Conversation, type ThreadSummary, type Turn, type TurnPart } from '../../src/headless/index.js';
import { ScriptedAgent } from '../../src/testing/index.js';
import { $, afterTest, container, resultsOf, shows, until } from './adapters/support.js';

function mountChat(conversation: Conversation, root: HTMLElement) {
  let threads: ThreadSummary[] = [];
  let editedTurnId: string | undefined;

  function submit() {
    const { text } = conversation.draft;
    conversation.draft = { text: '' };
    void (editedTurnId ? conversation.edit(editedTurnId, text) : conversation.send(text));
    editedTurnId = undefined;
  }

  function startEditing(turn: Turn) {
    editedTurnId = turn.id;
    conversation.draft = { text: turn.text };
  }

  async function showThreads() {
    threads = await conversation.listThreads();
    draw();
  }

  function drawPart(part: TurnPart) {
    if (part.type === 'text') return html`<p>${part.text}</p>`;
    if (part.type !== 'toolCall') return nothing;
    const approve = () => part.respond('approved');
    return html`<p>${part.name} ${JSON.stringify(part.args)} ${part.result ?? part.status}</p>
      ${part.respond ? html`<button id="approve" @click=${approve}>Approve</button>` : nothing}`;
  }

  const drawTurn = (turn: Turn) =>
    html`<article aria-busy=${turn.streaming}>
      ${repeat(turn.parts, ({ key }) => key, drawPart)}
      ${turn.role === 'user' ? html`<button class="edit" @click=${() => startEditing(turn)}>Edit</button>` : nothing}
    </article>`;

  const drawThread = ({ id, title }: ThreadSummary) =>
    html`<button class="thread" @click=${() => conversation.openThread(id)}>${title}</button>`;

  function draw() {
    const onInput = ({ target }) => {
      conversation.draft = { text: target.value };
    };
    render(
      html`<button id="new" @click=${() => conversation.newThread()}>New thread</button>
        <button id="threads" @click=${showThreads}>Threads</button>
        ${threads.map(drawThread)} ${repeat(conversation.turns, ({ id }) => id, drawTurn)}
        <output>${conversation.status}</output>
        <input .value=${live(conversation.draft.text)} @input=${onInput} />
        <button id="send" @click=${submit}>Send</button>`,
      root,
    );
  }

  const undos = [conversation.on('change', draw), conversation.on('delta', draw), conversation.retain()];
  draw();
  return () => undos.forEach((undo) => undo());
}

async function say(text: string) {
  await shows('output', 'idle');
  const input = $<HTMLInputElement>('input');
  input.value = text;
  input.dispatchEvent(new Event('input'));
  $('#send').click();
  await until(() => input.value === '');
}

it('a chat drawn from the view model alone sends, streams, approves, edits and switches thread', async () => {
  const agent = new ScriptedAgent([
    [{ text: ['Let me', { pause: true }, ' check.'] }, { tool: 'refund', args: { euros: 48 } }],
    'Refunded.',
    'You are welcome.',
    'Goodbye.',
    'Hello again.',
  ]);
  const conversation = new Conversation({ agent, persist: `view-model-${crypto.randomUUID()}` });
  conversation.registry.registerHumanInTheLoop({ name: 'refund', render: () => nothing });
  afterTest(mountChat(conversation, container()));
  afterTest(() => conversation.clearThreads());

  await say('Refund my kettle');
  await shows('p', 'Refund my kettle', 'Let me');
  const streamingText = $('[aria-busy=true] p');
  await agent.paused();
  agent.resume();

  await shows('output', 'waiting');
  await shows('p', 'Refund my kettle', 'Let me check.', 'refund {"euros":48} executing');
  expect([streamingText.isConnected, streamingText.textContent]).to.eql([true, 'Let me check.']);
  $('#approve').click();
  const refund = ['Refund my kettle', 'Let me check.', 'refund {"euros":48} approved', 'Refunded.'];
  await shows('p', ...refund);
  expect([resultsOf(agent.requests[1]), $('#approve')]).to.eql([['approved'], null]);

  await say('Thanks');
  await shows('p', ...refund, 'Thanks', 'You are welcome.');
  document.querySelectorAll<HTMLElement>('.edit')[1].click();
  await until(() => $<HTMLInputElement>('input').value === 'Thanks');
  await say('Bye');
  await shows('p', ...refund, 'Bye', 'Goodbye.');
  expect(agent.requests[3].messages.map(({ content }) => content)).not.to.include('Thanks');

  await shows('output', 'idle');
  $('#new').click();
  await shows('p');
  await say('Hello');
  await shows('p', 'Hello', 'Hello again.');
  await shows('output', 'idle');
  $('#threads').click();
  await shows('.thread', 'Hello', 'Refund my kettle');
  document.querySelectorAll<HTMLElement>('.thread')[1].click();
  await shows('p', ...refund, 'Bye', 'Goodbye.');

  expect(customElements.get('copilot-chat')).to.be.undefined;
});
