import { expect } from 'chai';
import type { CopilotChat } from '../../../src/index.js';
import {
  all,
  buttons,
  mountChat,
  part,
  press,
  record,
  saidIn,
  textOf,
  texts,
  type,
  until,
} from './harness.js';

describe('attachments', () => {
  const bytes = Uint8Array.from({ length: 256 }, (_, index) => index);
  const pdf = (name = 'a.pdf') => new File([bytes], name, { type: 'application/pdf' });

  function give(chat: CopilotChat, way: 'drop' | 'paste' | 'change', ...files: File[]) {
    const data = new DataTransfer();
    for (const file of files) data.items.add(file);
    const target =
      way === 'change'
        ? Object.assign(all(chat, '[type=file]')[0], { files: data.files })
        : part(chat, 'input');
    // Firefox drops the data that is given to the constructors of these events.
    const event = Object.assign(new Event(way, { bubbles: true, cancelable: true }), {
      dataTransfer: data,
      clipboardData: data,
    });
    return target.dispatchEvent(event);
  }

  for (const way of ['change', 'paste', 'drop'] as const) {
    it(`sends a file’s bytes unchanged after a ${way}, even if Send comes at once`, async () => {
      const { chat, agent } = mountChat(['Got it'], { allowAttachments: '' });
      await type(chat, 'Read this');
      give(chat, way, pdf());
      part(chat, 'send-button').click();
      await until(() => textOf(all(chat, '.user [part=attachment]')[0]) === 'a.pdf');
      const source = {
        type: 'data',
        mimeType: 'application/pdf',
        value: btoa(String.fromCharCode(...bytes)),
      };
      await until(() => agent.requests.length);
      expect(saidIn(agent.requests[0])).to.deep.equal([
        [
          { type: 'text', text: 'Read this' },
          { type: 'document', source, metadata: { filename: 'a.pdf' } },
        ],
      ]);
    });
  }

  it('previews an image, and removes a file', async () => {
    const canvas = new OffscreenCanvas(4, 4);
    canvas.getContext('2d');
    const image = new File([await canvas.convertToBlob()], 'dot.png', { type: 'image/png' });
    const { chat, agent } = mountChat(['Nice'], { allowAttachments: true });
    give(chat, 'drop', pdf(), image);
    await until(() => all(chat, '.composer canvas').length);
    await press(chat, 'Remove a.pdf');
    await press(chat, 'Send');
    await until(() => all(chat, '.user canvas').length && agent.requests.length);
    expect(saidIn(agent.requests[0])![0].map(({ type }: any) => type)).to.deep.equal(['image']);
  });

  it('refuses a wrong type and a file past the limit by name, and keeps the rest', async () => {
    const { chat } = mountChat([], { allowAttachments: 'image/*, .PDF' });
    const errors = record(chat, 'copilot-error');
    await type(chat, 'Draft');
    give(
      chat,
      'drop',
      new File(['x'], 'run.exe'),
      new File([new Uint8Array(20 * 2 ** 20 + 1)], 'huge.pdf'),
      pdf(),
    );
    await until(() => texts(chat, 'attachment').join() === 'a.pdf');
    expect(errors.map(({ code }) => code)).to.deep.equal(['attachment-refused', 'attachment-refused']);
    expect(textOf(part(chat, 'notice'))).to.match(/run\.exe is not an accepted.*huge\.pdf is larger/);
    expect(part(chat, 'input').value).to.equal('Draft');
    await press(chat, 'Dismiss');
    await until(() => !part(chat, 'notice'));
  });

  it('does not send without a file that is refused, and the refusal outlasts the next message', async () => {
    const { chat, agent } = mountChat(['Got it'], { allowAttachments: true });
    await type(chat, 'Both');
    give(chat, 'change', pdf(), new File([new Uint8Array(21 * 2 ** 20)], 'huge.pdf'));
    part(chat, 'send-button').click();
    await until(() => part(chat, 'notice') && chat.draft.attachments.length);
    await chat.updateComplete;
    expect([agent.requests.length, chat.draft.text]).to.deep.equal([0, 'Both']);
    await press(chat, 'Send');
    await until(() => texts(chat, 'assistant-message').length);
    expect(textOf(part(chat, 'notice'))).to.contain('huge.pdf is larger');
  });

  it('accepts a Markdown file that the system gave no type as text', async () => {
    const { chat } = mountChat([], { allowAttachments: 'text/*' });
    give(chat, 'drop', new File(['# Notes'], 'notes.md'));
    await until(() => chat.draft.attachments.length);
    expect(chat.draft.attachments[0]).to.have.nested.property('source.mimeType', 'text/markdown');
  });

  describe('with an upload function', () => {
    async function uploading(properties = {}) {
      const calls: any[] = [];
      const upload = (_: File, context: object) =>
        new Promise<{ url: string }>((resolve, reject) => calls.push({ ...context, resolve, reject }));
      const { chat, agent } = mountChat(() => 'Got it', { allowAttachments: true, upload, ...properties });
      await chat.updateComplete;
      give(chat, 'drop', pdf());
      await until(() => calls.length && part(chat, 'upload'));
      return { chat, agent, calls };
    }

    for (const [url, name] of [
      ['/files/1', 'a.pdf'],
      ['https://files.test/1', 'a.pdf · files.test'],
    ]) {
      it(`calls a file at ${url} "${name}"`, async () => {
        const { chat, calls } = await uploading();
        calls[0].resolve({ url });
        await until(() => all(chat, '.composer .file a').length);
        expect(textOf(all(chat, '.composer .file a')[0])).to.equal(name);
      });
    }

    it('shows the progress, and sends a file alone once it is uploaded', async () => {
      const { chat, agent, calls } = await uploading();
      calls[0].onProgress(0.5);
      await until(() => all(chat, '.composer progress')[0].value === 0.5);
      await press(chat, 'Send');
      await until(() => all(chat, '.queued [part~=upload]').length && !all(chat, '.composer .file').length);
      calls[0].resolve({ url: 'https://files.test/a.pdf' });
      await until(() => texts(chat, 'assistant-message').length && !all(chat, '.queued').length);
      const source = { type: 'url', value: 'https://files.test/a.pdf', mimeType: 'application/pdf' };
      expect(saidIn(agent.requests[0])).to.eql([
        [{ type: 'document', source, metadata: { filename: 'a.pdf' } }],
      ]);
    });

    it('returns the message after a failure, and offers Retry and Remove', async () => {
      const { chat, agent, calls } = await uploading();
      await type(chat, 'Read this');
      await press(chat, 'Send');
      await until(() => chat.queued.length);
      calls[0].reject(new Error('Offline'));
      await until(() => part(chat, 'input').value === 'Read this');
      expect(textOf(part(chat, 'notice'))).to.equal('a.pdf could not be uploaded.');
      expect(textOf(part(chat, 'upload'))).to.include('Offline');

      await press(chat, 'Upload a.pdf again');
      await until(() => calls.length === 2 && !part(chat, 'notice'));
      await press(chat, 'Remove a.pdf');
      expect([calls[1].signal.aborted, chat.uploads, agent.requests]).to.eql([true, [], []]);
    });

    it('does not give the file to a suggestion', async () => {
      const { chat, agent } = await uploading({ suggestions: ['Help'] });
      await press(chat, 'Help');
      await until(() => agent.requests.length);
      expect([saidIn(agent.requests[0]), chat.uploads.length]).to.eql([['Help'], 1]);
    });
  });

  it('leaves files to the page while they are not allowed', async () => {
    const { chat } = mountChat([], { allowAttachments: false });
    expect([give(chat, 'drop', pdf()), buttons(chat, 'Attach files').length]).to.deep.equal([true, 0]);
  });
});
