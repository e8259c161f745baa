import { expect } from 'chai';
import type { CopilotChat } from '../../../src/index.js';
import { buttons, history, mountChat, until } from './harness.js';

/** Clicks each of these buttons as soon as it shows, counting the clicks as a browser does within one gesture. */
async function clickInOneGo(chat: CopilotChat, ...names: string[]) {
  for (const [index, name] of names.entries()) {
    const button = await until(() => buttons(chat, name).at(-1), `the button "${name}"`);
    const options = { detail: index + 1, bubbles: true, composed: true, cancelable: true };
    button.dispatchEvent(new MouseEvent('click', options));
    await chat.updateComplete;
  }
}

describe('a double click', () => {
  it('on the launcher does not send the draft', async () => {
    const { chat } = mountChat([], { layout: 'popup', draft: { text: 'Unfinished', attachments: [] } });
    await clickInOneGo(chat, 'Open chat', 'Send');
    expect([chat.open, chat.draft.text, chat.turns]).to.eql([true, 'Unfinished', []]);
  });

  it('on Approve does not approve the next request too', async () => {
    const { chat } = mountChat(() => [{ tool: 'pay' }]);
    let payments = 0;
    chat.registerFrontendTool({
      name: 'pay',
      description: '',
      needsApproval: true,
      handler: () => ++payments,
    });
    await chat.send('Pay');
    await clickInOneGo(chat, 'Approve', 'Approve');
    await until(() => chat.turns[1]!.parts.length > 1 && chat.status === 'waiting');
    expect(payments).to.equal(1);
  });

  it('steps through two versions, but does not rate the one that a deletion brings up', async () => {
    const { chat } = mountChat(() => 'Again', { messages: history(2), feedback: true });
    await chat.regenerate();
    await chat.regenerate();
    await chat.updateComplete;
    await clickInOneGo(chat, 'Previous version', 'Previous version');
    expect(chat.turns[1]!.branch.index).to.equal(0);

    await clickInOneGo(chat, 'Delete this version');
    await clickInOneGo(chat, 'Delete', 'Good reply');
    expect([chat.turns[1]!.branch.count, chat.turns[1]!.rating]).to.eql([2, undefined]);
  });
});
