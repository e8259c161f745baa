import { resetMouse, sendKeys, sendMouse } from '@web/test-runner-commands';
import { expect } from 'chai';
import { CopilotChat } from '../../../src/index.js';
import { MemoryStore } from '../../../src/storage/memory.js';
import { all, buttons, focused, mountChat, part, press, record, textOf, texts, until } from './harness.js';

describe('threads', () => {
  async function twoThreads() {
    const { chat } = mountChat(() => 'Sure', { threadList: true, threadId: 'first' });
    await chat.send('About Oslo');
    const { updatedAt } = (await chat.listThreads())[0]!;
    await until(() => Date.now() > updatedAt);
    await press(chat, 'New conversation');
    await chat.send('About Rome');
    return chat;
  }
  const titles = (chat: CopilotChat) => all(chat, '.thread > span').map(textOf).join();

  it('switches, lists, deletes and clears', async () => {
    const chat = await twoThreads();
    const second = chat.threadId;
    const switches = record(chat, 'copilot-thread');
    chat.setAttribute('thread-id', 'first');
    await chat.updateComplete;
    expect(switches).to.deep.equal([{ threadId: 'first' }]);
    expect(texts(chat, 'user-message')).to.deep.equal(['About Oslo']);
    await chat.deleteThread(second);
    expect((await chat.listThreads()).map(({ id }) => id)).to.deep.equal(['first']);
    await chat.clearThreads();
    await chat.updateComplete;
    expect(await chat.listThreads()).to.deep.equal([]);
    expect(part(chat, 'empty').hidden).to.equal(false);
  });

  it('offers them newest first in a panel, where deleting takes two presses', async () => {
    const chat = await twoThreads();
    await press(chat, 'Conversations');
    await until(() => titles(chat) === 'About Rome,About Oslo');
    await press(chat, 'Delete About Oslo');
    expect(await chat.listThreads()).to.have.length(2);
    await press(chat, 'Delete');
    await until(() => titles(chat) === 'About Rome');
    await until(() => focused(chat) === buttons(chat, 'Conversations')[0]);
    await sendKeys({ press: 'Escape' });
    expect(part(chat, 'thread-list')).to.equal(undefined);
  });

  it('deletes nothing on a double click', async () => {
    const chat = await twoThreads();
    await press(chat, 'Conversations');
    const { x, y, width, height } = (
      await until(() => buttons(chat, 'Delete About Oslo')[0])
    ).getBoundingClientRect();
    const position: [number, number] = [Math.round(x + width / 2), Math.round(y + height / 2)];
    await sendMouse({ type: 'click', position });
    await until(() => buttons(chat, 'Delete')[0]);
    await sendMouse({ type: 'click', position });
    await until(() => !buttons(chat, 'Delete')[0]);
    await resetMouse();
    expect(await chat.listThreads()).to.have.length(2);
  });

  it('renames with Enter, and keeps the title on Escape', async () => {
    const chat = await twoThreads();
    await press(chat, 'Conversations');
    for (const [text, key] of [
      ['Never', 'Escape'],
      ['Norway', 'Enter'],
    ] as const) {
      await press(chat, 'Rename About Oslo');
      await until(() => focused(chat)?.ariaLabel === 'Title');
      await sendKeys({ type: text });
      await sendKeys({ press: key });
    }
    await until(() => titles(chat) === 'About Rome,Norway');
    expect(focused(chat)?.ariaLabel).to.equal('Rename Norway');
  });

  it("groups a store's threads by date, loads more, searches, and offers Retry for a failure", async () => {
    const threadStore = new MemoryStore();
    const daysAgo = [0, 1, 5, 20, ...Array(50).fill(400)];
    for (const [index, days] of daysAgo.entries()) {
      const updatedAt = new Date().setDate(new Date().getDate() - days) - index;
      await threadStore.save(
        `t${index}`,
        { revision: 1, title: `Topic ${index}`, records: {} },
        { updatedAt, empty: false },
      );
    }
    const { chat } = mountChat([], { threadList: true, threadStore });
    threadStore.list = () => Promise.reject(new Error('Offline'));
    await press(chat, 'Conversations');
    await until(() => textOf(part(chat, 'thread-list')).includes('could not be loaded'));
    expect(textOf(part(chat, 'thread-list'))).not.to.include('No conversations');
    delete (threadStore as any).list;
    await press(chat, 'Retry');
    await until(() => all(chat, '.thread').length === 50);
    const headings = all(chat, '.threads ul').map((list) => list.ariaLabel);
    expect(headings.slice(0, 4)).to.deep.equal(['Today', 'Yesterday', 'Previous 7 days', 'Previous 30 days']);
    expect(headings[4]).to.match(/\d{4}/);

    await press(chat, 'Show more');
    await until(() => all(chat, '.thread').length === 54);
    await until(() => focused(chat) === all(chat, '.thread')[50]);
    all(chat, '.thread-search')[0].focus();
    await sendKeys({ type: 'topic 53' });
    await until(() => titles(chat) === 'Topic 53');

    threadStore.list = () => Promise.reject(new Error('Offline'));
    await sendKeys({ type: '0' });
    await until(() => titles(chat) === '');
    expect(textOf(part(chat, 'thread-list'))).to.include('could not be loaded');
  });

  async function storedThread() {
    const threadStore = new MemoryStore();
    await threadStore.save('t', { revision: 1, title: 'Oslo', records: {} });
    const { chat } = mountChat([], { threadList: true, threadStore, persist: 'ann' });
    await press(chat, 'Conversations');
    await press(chat, 'Rename Oslo');
    await until(() => focused(chat)?.ariaLabel === 'Title');
    await sendKeys({ type: 'Rome' });
    return { chat, threadStore };
  }

  it('marks a row as busy while a slow store renames or deletes it, and restores it if that fails', async () => {
    const { chat, threadStore } = await storedThread();
    const rejections: (() => void)[] = [];
    const hang = () => new Promise<never>((_, reject) => rejections.push(() => reject(new Error('Offline'))));
    Object.assign(threadStore, { load: hang, delete: hang });
    await sendKeys({ press: 'Enter' });
    const busyRow = () => textOf(all(chat, 'li[aria-busy=true]')[0]);
    await until(() => busyRow() === 'Rome');
    (await until(() => rejections.pop()))();
    await until(() => titles(chat) === 'Oslo' && !busyRow());

    await press(chat, 'Delete Oslo');
    await press(chat, 'Delete');
    await until(() => busyRow() === 'Oslo');
    (await until(() => rejections.pop()))();
    await until(() => titles(chat) === 'Oslo' && !busyRow());
  });

  it('drops a half-typed title when the user changes', async () => {
    const { chat, threadStore } = await storedThread();
    const loaded: string[] = [];
    threadStore.load = async (id) => void loaded.push(id);
    chat.persist = 'bob';
    await chat.updateComplete;
    await until(() => titles(chat) === 'Oslo');
    expect(loaded).not.to.include('t');
  });

  it("shows nothing of one user's list to the next", async () => {
    const { chat } = mountChat(['Hello'], { threadList: true, persist: crypto.randomUUID() });
    await chat.send('A secret');
    await press(chat, 'Conversations');
    await until(() => titles(chat) === 'A secret');
    chat.persist = crypto.randomUUID();
    await chat.updateComplete;
    expect(titles(chat)).to.equal('');
  });

  it('says why the messages changed, and in which thread', async () => {
    const { chat } = mountChat(['Hello'], { threadId: 'first' });
    await chat.updateComplete;
    const events = record(chat, 'copilot-messages');
    const latest = async () => {
      await chat.updateComplete;
      return [...new Set(events.splice(0).map(({ threadId, reason }) => `${threadId} ${reason}`))];
    };
    await chat.send('Hi');
    expect(await latest()).to.deep.equal(['first change']);
    chat.threadId = 'second';
    expect(await latest()).to.deep.equal(['second open']);
    chat.messages = [{ id: 'm', role: 'user', content: 'Earlier' }];
    expect(await latest()).to.deep.equal(['second set']);
  });

  it('opens the one that is picked', async () => {
    const chat = await twoThreads();
    await press(chat, 'Conversations');
    (await until(() => all(chat, '.thread')[1])).click();
    await until(() => texts(chat, 'user-message').join() === 'About Oslo');
    expect(focused(chat) === part(chat, 'input')).to.equal(true);
  });

  it('says when it is not saving, and goes on', async () => {
    const { put, add } = IDBObjectStore.prototype;
    IDBObjectStore.prototype.put = IDBObjectStore.prototype.add = () => {
      throw new DOMException('Full', 'QuotaExceededError');
    };
    try {
      const { chat } = mountChat(['Hello'], { persist: crypto.randomUUID() });
      await chat.send('Hi');
      await until(() => texts(chat, 'notice').join() === 'This conversation is not being saved.');
      expect(texts(chat, 'assistant-message')).to.deep.equal(['Hello']);
    } finally {
      Object.assign(IDBObjectStore.prototype, { put, add });
    }
  });
});
