import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { reloadWhenSaved } from '../support/chat-page.js';
import { agentOf, counter, generation, openChat, useCounter } from '../support/generative-chat.js';

describe('a bare agent', () => {
  it('gets its generated UI back from storage after a reload', async (t) => {
    const events = generation(`${counter.jsFunctions}; ${counter.jsExpressions}`, counter.html);
    const { page, send } = await openChat(t, `${await agentOf(t, events)} open-generative-ui persist`);
    await send('Go');
    await useCounter(page);
    await reloadWhenSaved(page);
    await useCounter(page);
  });

  it('gets an A2UI form back with what was typed, and stores no password', async (t) => {
    const components = [
      { id: 'root', component: 'Column', children: ['name', 'password', 'send'] },
      { id: 'name', component: 'TextField', label: 'Name', value: { path: '/name' } },
      {
        id: 'password',
        component: 'TextField',
        label: 'Password',
        variant: 'obscured',
        value: { path: '/password' },
      },
      { id: 'face', component: 'Text', text: 'Sign in' },
      {
        id: 'send',
        component: 'Button',
        child: 'face',
        action: { event: { name: 'signIn', context: { all: { path: '/' } } } },
      },
    ];
    const content = {
      a2ui_operations: [{ version: 'v0.9', updateComponents: { surfaceId: 's', components } }],
    };
    const events = [{ type: 'ACTIVITY_SNAPSHOT', messageId: 'form', activityType: 'a2ui-surface', content }];
    const { page, send } = await openChat(t, `${await agentOf(t, events)} a2ui persist`);
    await page.evaluate(() => {
      const { put } = IDBObjectStore.prototype;
      IDBObjectStore.prototype.put = function (...args) {
        sessionStorage.written += JSON.stringify(args);
        return put.apply(this, args);
      };
    });
    await send('Go');
    await page.getByLabel('Name').fill('Grace');
    await page.getByLabel('Password').fill('hunter2');
    await page.route('**', (route) => route.fulfill({ status: 503 }), { times: 1 });
    await page.getByRole('button', { name: 'Sign in' }).click();
    await page.getByText('This was not sent').waitFor();

    await reloadWhenSaved(page);
    await page.getByText('This was not sent').waitFor();
    assert.equal(await page.getByLabel('Name').inputValue(), 'Grace');
    assert.equal(await page.getByLabel('Password').inputValue(), '');
    const written = await page.evaluate(() => sessionStorage.written);
    assert.match(written, /Grace/);
    assert.doesNotMatch(written, /hunter2/);
  });
});
