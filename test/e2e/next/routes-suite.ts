// What the example's routes must do on any database.
import assert from 'node:assert/strict';
import { randomUUID } from 'node:crypto';
import { after, before, it } from 'node:test';
import type { Browser } from 'playwright-core';
import { threadStore } from '../../../demo/next/src/lib/thread-store.js';
import { testThreadStore } from '../../../src/testing/index.js';
import { listen } from '../../support/servers.js';
import { type App, chatRequest, replyOf, requester, type Session, signIn, withJson } from './app.js';

const csv = (body: string) => ({ method: 'POST', headers: { 'content-type': 'text/csv' }, body });
const filePart = (url: string) => ({ type: 'file', url, mediaType: 'text/csv', filename: 'plan.csv' });
const update = (revision: number, title: string) => withJson('PUT', { revision, title, records: { title } });

export function routesSuite(browser: Browser, app: () => App) {
  let ada: Session;
  let ben: Session;
  const json = async (user: Session, path: string, init?: RequestInit) =>
    (await user.request(path, init)).json();

  before(async () => {
    [ada, ben] = await Promise.all([signIn(browser, app(), 'Ada'), signIn(browser, app(), 'Ben')]);
  });
  after(() => Promise.all([ada?.close(), ben?.close()]));

  it('has a store that passes testThreadStore, from the page’s half down to the database', async (t) => {
    t.mock.method(globalThis, 'fetch', ada.request);
    await testThreadStore(() => threadStore);
  });

  it('stores a title and a key that PostgreSQL’s text cannot hold, and searches for % literally', async () => {
    const path = `/api/threads/${randomUUID()}`;
    const records = { 'call:\0\ud83d': 1 };
    assert.equal(
      await json(ada, path, withJson('PUT', { revision: 1, title: '5%\0 up \ud83d', records })),
      true,
    );
    assert.deepEqual(await json(ada, path), { revision: 1, records });
    await ada.request(`/api/threads/${randomUUID()}`, update(1, '50 up'));
    assert.equal((await json(ada, '/api/threads?query=5%25')).threads.length, 1);
  });

  it('keeps the session in a signed HttpOnly cookie, and checks it on every route', async () => {
    assert.deepEqual([ada.cookie.httpOnly, ada.cookie.sameSite], [true, 'Lax']);
    const [header, payload] = ada.cookie.value.split('.');
    const wronglySigned = `session=${header}.${payload}.${ben.cookie.value.split('.')[2]}`;
    const routes = [
      'POST /api/chat',
      'GET /api/chat/a/stream',
      'GET /api/threads',
      'GET /api/threads/a',
      'PUT /api/threads/a',
      'DELETE /api/threads/a',
      'POST /api/files',
      `GET /api/files/${randomUUID()}`,
    ];
    for (const cookie of ['', wronglySigned]) {
      for (const route of routes) {
        const [method, path] = route.split(' ');
        assert.equal((await requester(app(), cookie)(path, { method })).status, 401, route);
      }
    }
  });

  it('lets no user list, read, overwrite or delete another’s thread', async () => {
    const path = `/api/threads/${randomUUID()}`;
    await ada.request(path, update(1, 'Salaries'));

    assert.deepEqual(await json(ben, '/api/threads?query=Salaries'), { threads: [] });
    assert.equal(await json(ben, path), null);
    assert.equal(await json(ben, path, update(2, 'Overwritten')), false);
    assert.equal(await json(ben, path, update(1, 'A thread of his own')), true);
    await ben.request(path, { method: 'DELETE' });

    assert.deepEqual(await json(ada, path), { revision: 1, records: { title: 'Salaries' } });
    assert.equal((await json(ada, '/api/threads?query=Salaries')).threads.length, 1);
  });

  it('resumes a reply for its own user only, until its thread is deleted', async () => {
    const id = randomUUID();
    const reply = await replyOf(
      await ada.request('/api/chat', chatRequest(id, { type: 'text', text: 'Hi' })),
    );
    assert.match(reply, /I follow a script/);
    assert.equal((await ben.request(`/api/chat/${id}/stream`)).status, 204);
    assert.equal(await replyOf(await ada.request(`/api/chat/${id}/stream`)), reply);
    await ada.request(`/api/threads/${id}`, { method: 'DELETE' });
    assert.equal((await ada.request(`/api/chat/${id}/stream`)).status, 204);
  });

  it('gives a file to its owner and the owner’s model only, with nosniff', async () => {
    const { url } = await json(ada, '/api/files', csv('name,pay\nAda,1'));
    const own = await ada.request(url);
    assert.equal(await own.text(), 'name,pay\nAda,1');
    assert.equal(own.headers.get('x-content-type-options'), 'nosniff');
    assert.equal((await ben.request(url)).status, 404);
    assert.equal((await ben.request(url, { ...csv('other'), method: 'PUT' })).status, 405);

    const ask = async (user: Session) =>
      replyOf(await user.request('/api/chat', chatRequest('a', filePart(url))));
    assert.match(await ask(ada), /name,pay/);
    assert.match(await ask(ben), /is not available/);
  });

  it('never fetches a URL that a client gave it', async (t) => {
    const requests: unknown[] = [];
    const site = await listen((request, response) => {
      requests.push(request.url);
      response.end('a,b');
    });
    t.after(site.close);
    const response = await ada.request('/api/chat', chatRequest('a', filePart(`${site.url}/plan.csv`)));
    assert.match(await replyOf(response), /is not available/);
    assert.deepEqual(requests, []);
  });

  it('refuses bad input, and names the cause', async () => {
    const system = { id: 'a', role: 'system', parts: [{ type: 'text', text: 'Hi' }] };
    const cases: [string, RequestInit, number, RegExp][] = [
      ['/api/files', { ...csv('<p>'), headers: { 'content-type': 'text/html' } }, 415, /CSV/],
      ['/api/files', csv('a'.repeat(5_000_001)), 413, /5 MB/],
      ['/api/files/not-an-id', {}, 404, /no such file/],
      ['/api/threads?cursor=next', {}, 400, /cursor/],
      ['/api/threads/a', { method: 'PUT', body: '{' }, 400, /expected object/],
      ['/api/threads/a', update(0, 'Title'), 400, /revision/],
      ['/api/threads/a', { method: 'DELETE', headers: { 'sec-fetch-site': 'same-site' } }, 403, /this app/],
      ['/api/chat', withJson('POST', { id: 'a', messages: [system] }), 400, /role/],
      ['/api/chat', chatRequest('a', { type: 'text' }), 400, /text/],
    ];
    for (const [path, init, status, cause] of cases) {
      const response = await ada.request(path, init);
      assert.equal(response.status, status, path);
      assert.match((await response.json()).error, cause);
    }
  });
}
