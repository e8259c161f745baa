import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { ScriptedAgent } from '../../../src/testing/index.js';
import { browser, fakeClock, hostStore, open, texts } from './support.js';

const pause = { pause: true };

/** Keeps the JSON of every save that a store is given. */
function watchSaves(store) {
  const saves = [];
  const save = store.save.bind(store);
  store.save = (id, update, ...rest) => {
    saves.push(JSON.stringify(update.records));
    return save(id, update, ...rest);
  };
  return saves;
}

async function openTabs(agent) {
  const { ports, storeOf } = browser();
  const saves = watchSaves(storeOf('ada'));
  const { chat } = await open({ ports, persist: 'ada', agent });
  const other = (await open({ ports, persist: 'ada' })).chat;
  return { chat, other, saves, store: storeOf('ada') };
}

describe('what is written to a store', () => {
  it('has an attached file once, however much is typed beside it', async (t) => {
    const wait = fakeClock(t);
    const { chat, saves } = await openTabs();
    const value = 'A'.repeat(1_000_000);
    chat.draft = { attachments: [{ type: 'image', source: { type: 'data', value, mimeType: 'image/png' } }] };
    for (const key of 'what is this') {
      chat.draft = { text: chat.draft.text + key };
      await wait(200);
    }
    assert.equal(saves.filter((json) => json.includes(value)).length, 1);
    assert.ok(saves.length >= 12);
  });

  it('is at most three times a long reply, which another tab sees whole as it grows', async (t) => {
    const wait = fakeClock(t);
    const deltas = Array.from({ length: 50 }, (_, index) => `${index} 😀`.repeat(2001));
    const agent = new ScriptedAgent([[{ text: deltas.flatMap((delta) => [delta, pause]) }]]);
    const { chat, other, saves, store } = await openTabs(agent);
    void chat.send('Hi');
    for (const count of deltas.keys()) {
      await wait(200);
      assert.ok(texts(other)[1] === deltas.slice(0, count + 1).join(''), `after delta ${count}`);
      agent.resume();
    }
    await wait(200);
    const written = saves.join('');
    assert.ok(written.length < 3 * deltas.join('').length, `${written.length} characters`);
    assert.doesNotMatch(written, /\\ud83d/, 'a character was cut in half');
    assert.doesNotMatch(Object.keys((await store.load('t')).records).join(), /piece/);
  });

  it('opens whole in the middle of a long reply, and is called damaged if a piece is missing', async (t) => {
    const wait = fakeClock(t);
    const threadStore = hostStore();
    const text = 'word '.repeat(5000);
    const { chat } = await open({ threadStore, agent: new ScriptedAgent([[{ text: [text, pause] }]]) });
    void chat.send('Hi');
    await wait(1100);
    assert.ok(texts((await open({ threadStore })).chat)[1] === text);

    const { revision, records } = await threadStore.load('t');
    const piece = Object.keys(records).find((key) => key.startsWith('piece:'));
    await threadStore.save('t', { revision: revision + 1, title: '', records: { [piece]: null } });
    const { errors } = await open({ threadStore });
    assert.match(errors[0].message, /is damaged/);
  });
});
