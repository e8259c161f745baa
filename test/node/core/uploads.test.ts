import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';
import { defaultPorts } from '../../../src/headless/default-ports.js';
import { Conversation } from '../../../src/headless/index.js';
import { MemoryStore } from '../../../src/storage/memory.js';
import { ScriptedAgent } from '../../../src/testing/index.js';
import { rest, start, until } from './harness.js';

const MIB = 2 ** 20;
const file = (name: string, type = '', size = 3) => new File([new Uint8Array(size)], name, { type });
const namesIn = (parts) => parts.map((part) => part.text ?? part.metadata.filename);

/** A conversation whose uploads end when the test says so. */
function withUploads(options = {}, store?) {
  const calls = [];
  const upload = (given, context) =>
    new Promise((resolve, reject) => {
      const finish = () => resolve({ url: `https://files.test/${given.name}` });
      calls.push({ file: given, ...context, finish, resolve, reject });
    });
  const agent = new ScriptedAgent(() => 'ok');
  // As in a browser, another user has another store.
  const openLocalStore = async (user) => (user === 'bob' ? new MemoryStore() : store);
  const ports = { ...defaultPorts, openLocalStore };
  const chat = new Conversation({ agent, upload, ...options }, undefined, ports);
  const errors = [];
  chat.on('error', ({ code, message }) => errors.push(`${code}: ${message}`));
  chat.retain();

  /** Resolves to the upload of each file, once it has started. */
  async function attach(...files: File[]) {
    const before = calls.length;
    void chat.attach(files);
    await until(() => calls.length === before + files.length);
    return calls.slice(before);
  }
  const sent = () => agent.requests.map(({ messages }) => messages.at(-1).content);
  return { chat, agent, upload, calls, errors, attach, sent };
}

describe('uploads', () => {
  it('report progress, have no limit of size, and put their URLs into the draft in order', async () => {
    const { chat, attach } = withUploads();
    const [big, small] = await attach(file('big.pdf', '', 21 * MIB), file('small.png', 'image/png'));
    big.onProgress(0.25);
    small.onProgress(7);
    assert.deepEqual(
      chat.uploads.map(({ name, progress }) => `${name} ${progress}`),
      ['big.pdf 0.25', 'small.png 1'],
    );
    small.resolve({ url: 'https://files.test/1', mimeType: 'image/webp' });
    await until(() => chat.uploads.length === 1);
    big.finish();
    await until(() => !chat.uploads.length);
    assert.deepEqual(
      chat.draft.attachments.map(({ type, source }: any) => [type, source]),
      [
        ['document', { type: 'url', value: 'https://files.test/big.pdf', mimeType: 'application/pdf' }],
        ['image', { type: 'url', value: 'https://files.test/1', mimeType: 'image/webp' }],
      ],
    );
  });

  it('are aborted when the file is removed, and a late result is ignored', async () => {
    const { chat, attach, errors } = withUploads();
    const [upload] = await attach(file('a.pdf'));
    chat.uploads[0].remove();
    upload.finish();
    await rest(chat);
    assert.deepEqual(
      [upload.signal.aborted, chat.uploads, chat.draft.attachments, errors],
      [true, [], [], []],
    );
  });

  it('hold back a message that is sent meanwhile, and the messages after it', async () => {
    const { chat, attach, sent } = withUploads();
    const [upload] = await attach(file('a.pdf'));
    const sending = [chat.send('Read this'), chat.send('Thanks')];
    await rest(chat);
    assert.deepEqual([sent(), chat.queued.map(({ text }) => text)], [[], ['Read this', 'Thanks']]);
    upload.finish();
    await Promise.all(sending);
    assert.deepEqual([namesIn(sent()[0]), sent()[1]], [['Read this', 'a.pdf'], 'Thanks']);
    assert.deepEqual([chat.queued, chat.draft.attachments], [[], []]);
  });

  it('stay with what is being typed when other code sends a message', async () => {
    const { chat, attach, sent } = withUploads();
    chat.draft = { text: 'About this file' };
    await attach(file('a.pdf'));
    await chat.send('From a handler');
    assert.deepEqual([sent(), chat.uploads.length], [['From a handler'], 1]);
  });

  it('return the message to the composer when one fails, until it is retried', async () => {
    const { chat, attach, calls, errors, sent } = withUploads();
    const [good, bad] = await attach(file('a.pdf'), file('b.pdf'));
    const sending = chat.send('Read these');
    good.finish();
    bad.reject(new Error('No space'));
    await sending;
    assert.deepEqual([chat.draft.text, namesIn(chat.draft.attachments)], ['Read these', ['a.pdf']]);
    assert.deepEqual(
      [chat.uploads[0].error, errors],
      ['No space', ['upload-failed: b.pdf could not be uploaded.']],
    );

    function sendDraft() {
      const done = chat.send([{ type: 'text', text: chat.draft.text }, ...chat.draft.attachments]);
      chat.draft = { text: '', attachments: [] };
      return done;
    }
    await sendDraft();
    assert.deepEqual([sent(), chat.draft.text, errors.length], [[], 'Read these', 2]);

    chat.uploads[0].retry();
    const again = sendDraft();
    await until(() => calls.length === 3);
    calls[2].finish();
    await again;
    assert.deepEqual(sent().map(namesIn), [['Read these', 'a.pdf', 'b.pdf']]);
  });

  it('fail with a clear error if the function gives no URL', async () => {
    const { chat, attach } = withUploads();
    const [upload] = await attach(file('a.pdf'));
    upload.resolve('https://files.test/a.pdf');
    await until(() => chat.uploads[0].error);
    assert.match(chat.uploads[0].error, /an object with a url/);
    await assert.rejects(chat.attach(file('a.pdf') as never), /a list of files/);
  });

  for (const persist of [false, true]) {
    it(`keep a message with its own thread${persist ? ', with persist' : ''}`, async () => {
      const { chat, agent, attach, sent } = withUploads({ persist }, new MemoryStore());
      await chat.send('Hi');
      const { threadId } = chat;
      const [upload] = await attach(file('a.pdf'));
      const sending = chat.send('Read this');
      chat.newThread();
      await sleep(20);
      upload.finish();
      await sleep(20);
      assert.deepEqual([sent(), chat.uploads, chat.queued, chat.draft.text], [['Hi'], [], [], '']);
      chat.openThread(threadId);
      await sending;
      assert.deepEqual([agent.requests[1].threadId, namesIn(sent()[1])], [threadId, ['Read this', 'a.pdf']]);
      assert.deepEqual(chat.draft, { text: '', attachments: [] });
    });
  }

  it('follow the draft of a thread without messages into the next new thread', async () => {
    const { chat, attach, sent } = withUploads();
    const [upload] = await attach(file('a.pdf'));
    void chat.send('Read this');
    chat.newThread();
    upload.finish();
    await until(() => !chat.uploads.length);
    assert.deepEqual(
      [sent(), chat.draft.text, namesIn(chat.draft.attachments)],
      [[], 'Read this', ['a.pdf']],
    );
  });

  it('leave a waiting message in the composer after a reload', async () => {
    const store = new MemoryStore();
    const { chat, attach } = withUploads({ persist: true }, store);
    await chat.send('Hi');
    const [ready] = await attach(file('a.pdf'), file('b.pdf'));
    void chat.send('Read these');
    ready.finish();
    await sleep(300);
    const reloaded = withUploads({ persist: true }, store).chat;
    reloaded.openThread(chat.threadId);
    await until(() => reloaded.draft.text);
    assert.deepEqual([reloaded.draft.text, namesIn(reloaded.draft.attachments)], ['Read these', ['a.pdf']]);
  });

  it('are aborted when the user changes, or their thread is deleted', async () => {
    const { chat, agent, upload, attach, sent } = withUploads({ persist: 'ann' }, new MemoryStore());
    await rest(chat);
    const [first] = await attach(file('a.pdf'));
    await chat.deleteThread(chat.threadId);
    const [second] = await attach(file('b.pdf'));
    const sending = chat.send('Private');
    chat.configure({ agent, upload, persist: 'bob' } as never);
    second.finish();
    await sending;
    await rest(chat);
    assert.deepEqual([first.signal.aborted, second.signal.aborted], [true, true]);
    assert.deepEqual([sent(), chat.uploads, chat.draft], [[], [], { text: '', attachments: [] }]);
  });
});

describe('files without an upload function', () => {
  it('get the type that a person expects, whatever the system calls them', async () => {
    const { chat } = start([]);
    const expected = [
      [file('notes.md'), 'text/markdown'],
      [file('SALES.CSV', 'application/vnd.ms-excel'), 'text/csv'],
      [file('main.ts', 'video/mp2t'), 'text/plain'],
      [file('script.py'), 'text/plain'],
      [file('App.swift'), 'text/plain'],
      [file('Dockerfile'), 'text/plain'],
      [file('photo.heic'), 'image/heic'],
      [file('voice.webm', 'audio/webm'), 'audio/webm'],
      [file('blob'), 'application/octet-stream'],
    ] as const;
    await chat.attach(expected.map(([given]) => given));
    assert.deepEqual(
      chat.draft.attachments.map(({ source }: any) => source.mimeType),
      expected.map(([, type]) => type),
    );
  });

  it('are refused before sending if the thread could then not come back in one event', async () => {
    const { chat, agent, errors } = start(() => 'ok');
    await chat.attach(['a', 'b', 'c'].map((name) => file(`${name}.pdf`, '', 17 * MIB)));
    const { attachments } = chat.draft;
    assert.deepEqual([attachments.length, errors.map(({ code }) => code)], [2, ['attachment-refused']]);
    chat.draft = { attachments: [] };
    await chat.send([...attachments]);

    await chat.send([{ type: 'text', text: 'One more' }, attachments[0]]);
    assert.deepEqual([agent.requests.length, chat.draft.text], [1, 'One more']);
    assert.match(errors[1].message, /does not fit/);
    await chat.send('Only words');
    await chat.edit(chat.turns[0].id, [attachments[0]]);
    assert.deepEqual([agent.requests.length, errors.length], [3, 2]);
  });

  it('keep a message from going if one of them is refused while it waits', async () => {
    const { chat, agent } = start([]);
    void chat.attach([file('a.pdf'), file('huge.pdf', '', 21 * MIB)]);
    await chat.send('Both');
    await until(() => !chat.uploads.length);
    assert.deepEqual(
      [agent.requests, chat.draft.text, namesIn(chat.draft.attachments)],
      [[], 'Both', ['a.pdf']],
    );
  });
});
