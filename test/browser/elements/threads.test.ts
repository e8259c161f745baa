import { sendKeys } from '@web/test-runner-commands';
import { expect } from 'chai';
import { CopilotChat } from '../../../src/index.js';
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
