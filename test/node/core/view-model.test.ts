import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { render, rest, start } from './harness.js';

const pause = { pause: true };
const outline = (chat) => chat.turns.map(({ role, parts }) => `${role}: ${parts.map(({ type }) => type)}`);

describe('turns', () => {
  it('hold a message, and all that the agent did in answer over several runs', async () => {
    const { chat, registry } = start([[{ reasoning: 'Hm.' }, 'One.', { tool: 'act' }], 'Two.']);
    registry.registerFrontendTool({ name: 'act', handler: () => 'done' });
    chat.messages = [{ id: 's', role: 'system', content: 'Be brief.' }];
    const file = { type: 'image', source: { type: 'url', value: 'https://example.com/a.png' } };
    const before = Date.now();
    await chat.send([{ type: 'text', text: 'Look' }, file]);

    assert.deepEqual(outline(chat), ['user: file,text', 'assistant: reasoning,text,toolCall,text']);
    const [question, reply] = chat.turns;
    assert.deepEqual([question.text, question.parts[0].file, reply.text], ['Look', file, 'One.\n\nTwo.']);
    assert.deepEqual(
      [reply.streaming, reply.interrupted, reply.branch],
      [false, false, { index: 0, count: 1 }],
    );
    assert.ok(question.createdAt >= before && reply.createdAt >= question.createdAt);
  });

  it('keep their identity, and that of their parts, through a delta elsewhere', async () => {
    const { chat, agent } = start([[{ tool: 'look', result: 'ok' }, { text: ['A', pause, 'B', pause] }]]);
    void chat.send('Hi');
    await agent.paused();
    const before = chat.turns;
    assert.equal(chat.turns, before);
    agent.resume();
    await agent.paused();
    const after = chat.turns;
    assert.deepEqual([before[1].text, after[1].text, after[1].streaming], ['A', 'AB', true]);
    assert.equal(after[0], before[0]);
    assert.equal(after[1].parts[0], before[1].parts[0]);

    chat.stop();
    assert.deepEqual([chat.turns[1].streaming, chat.turns[1].interrupted], [false, true]);
  });

  it('keep their ids when a snapshot renames their messages', async () => {
    const messages = [
      { id: 'u', role: 'user', content: 'Hi' },
      { id: 'a', role: 'assistant', content: 'Hello' },
    ];
    const { chat, agent } = start([['Hello', pause, { type: 'MESSAGES_SNAPSHOT', messages }]]);
    const sent = chat.send('Hi');
    await agent.paused();
    const ids = chat.turns.map(({ id }) => id);
    agent.resume();
    await sent;
    assert.deepEqual([chat.messages, chat.turns.map(({ id }) => id)], [messages, ids]);
  });

  it('let a view answer a question through its part', async () => {
    const { chat, registry, sent } = start([[{ tool: 'ask', id: 'q' }], 'Thanks']);
    registry.registerHumanInTheLoop({ name: 'ask', render });
    await chat.send('Hi');
    const [part] = chat.turns[1].parts;
    assert.deepEqual([part.status, part.waiting], ['executing', true]);
    await part.respond('yes');
    await rest(chat);
    assert.equal(sent(1).at(-1), 'q = yes');
  });

  it('take a rating, and refuse one that is neither up nor down', async () => {
    const { chat } = start(['Hello']);
    await chat.send('Hi');
    const { id } = chat.turns[1];
    chat.rate(id, 'up');
    assert.equal(chat.turns[1].rating, 'up');
    assert.throws(() => chat.rate(id, 'great'), /"up", "down"/);
    chat.rate(id, null);
    assert.equal(chat.turns[1].rating, undefined);
  });
});

describe('the draft', () => {
  it('keeps a field that is left out', () => {
    const { chat } = start([]);
    const attachments = [{ type: 'image', source: { type: 'url', value: 'https://example.com/a.png' } }];
    chat.draft = { attachments };
    chat.draft = { text: 'Look' };
    assert.deepEqual(chat.draft, { text: 'Look', attachments });
    assert.throws(() => (chat.draft = { text: 1 }), /text is a string/);
  });

  it('keeps what was typed when the host passes an equal value again', () => {
    const { chat } = start([]);
    chat.draft = { text: 'Dear' };
    chat.editDraft({ text: 'Dear Ada' });
    chat.draft = { text: 'Dear' };
    assert.equal(chat.draft.text, 'Dear Ada');
    chat.draft = { text: 'Hello' };
    assert.equal(chat.draft.text, 'Hello');
  });
});
