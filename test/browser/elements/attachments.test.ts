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

  it('leaves files to the page while they are not allowed', async () => {
    const { chat } = mountChat([], { allowAttachments: false });
    expect([give(chat, 'drop', pdf()), buttons(chat, 'Attach files').length]).to.deep.equal([true, 0]);
  });
});
