// What `persist` has stored at a moment when no timer has run since the last change.
import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { ScriptedAgent } from '../../../src/testing/index.js';
import { pay, registerPay, viewOf } from '../approvals/support.js';
import { browser, dump, fakeClock, open, settle } from './support.js';

const CHANGES = {
  'a cardState': [({ call }) => call('c1').setCardState('seat 14'), /seat 14/],
  "an approval's cardState": [({ call }) => call('c1').approval.setCardState('seat 14'), /seat 14/],
  'a rating': [({ chat }) => chat.rate(chat.turns[1].id, 'up'), /"rating":"up"/],
  'the state, when the page is hidden': [
    ({ chat, hide }) => {
      chat.setState({ seat: 14 });
      hide();
    },
    /"seat":14/,
  ],
};

describe('persist saves at once', () => {
  for (const [name, [change, expected]] of Object.entries(CHANGES)) {
    it(name, async (t) => {
      const wait = fakeClock(t);
      const { ports, storeOf } = browser();
      let hide;
      function onPageHidden(listener) {
        hide = listener;
        return () => {};
      }
      const agent = new ScriptedAgent([[pay('c1')]]);
      const { chat } = await open({ ports: { ...ports, onPageHidden }, persist: 'ada', agent });
      registerPay(chat);
      void chat.send('Pay');
      await wait(500);
      change({ chat, hide, ...viewOf(chat) });
      await settle();
      assert.match(await dump(storeOf('ada'), ['t']), expected);
    });
  }
});
