// Every command of the view model and of the thread list. Each case checks what the framework then draws.
import { expect } from 'chai';
import { Conversation } from '../../../src/headless/index.js';
import { MemoryStore } from '../../../src/storage/memory.js';
import { type Handles, type HostApp, methodsOf, startApp } from './host-app.js';
import { settle, shows, until } from './support.js';

type Start = (
  view: (handles: Handles) => unknown,
  script?: unknown,
  options?: object,
) => ReturnType<typeof startApp>;
type Cases = Record<string, (start: Start) => Promise<void>>;

const echo = ({ messages }) => `Re ${messages.at(-1)?.content}`;
const draws = (text: string) => shows('output', text);
const turns = ({ agent }) => agent.turns.map(({ text }) => text).join(', ');
const branch = ({ agent }) =>
  agent.turns.slice(1).map(({ text, branch }) => `${text} ${branch.index + 1}/${branch.count}`);
const titles = ({ threads }) => threads.threads.map(({ title }) => title).join(', ');

/** A reply with two alternatives, of which the second is shown. */
async function regenerated(start: Start) {
  const app = await start(branch, ['First', 'Second']);
  await app.send('Hi');
  await app.now().agent.regenerate();
  await draws('Second 2/2');
  return { ...app, replyId: app.now().agent.turns[1].id };
}

const AGENT_CASES: Cases = {
  async send(start) {
    const { send } = await start(turns);
    await send('Hi');
    await draws('Hi, Re Hi');
  },

  async attach(start) {
    const { promise: uploaded, resolve: finish } = Promise.withResolvers();
    const view = ({ agent }) => `${agent.uploads.map(({ name }) => name)}|${agent.draft.attachments.length}`;
    const { now } = await start(view, [], { upload: () => uploaded });
    void now().agent.attach([new File(['text'], 'notes.txt', { type: 'text/plain' })]);
    await draws('notes.txt|0');
    finish({ url: 'https://files.example/notes.txt' });
    await draws('|1');
  },

  async run(start) {
    const { now } = await start(turns, ({ forwardedProps }) => forwardedProps.greeting);
    await now().agent.run({ forwardedProps: { greeting: 'Welcome' } });
    await draws('Welcome');
  },

  async stop(start) {
    const { now, send } = await start(({ agent }) => agent.status, [['One', { pause: true }]]);
    void send('Hi');
    await draws('running');
    now().agent.stop();
    await draws('idle');
  },

  async retry(start) {
    const view = (handles) => `${turns(handles)}|${!!handles.agent.failure}`;
    const { now, send } = await start(view, [[{ error: 'Busy' }], 'Hello']);
    await send('Hi');
    await until(() => now().agent.failure);
    now().agent.retry();
    await draws('Hi, Hello|false');
  },

  async edit(start) {
    const { now, send } = await start(turns);
    await send('Hi');
    await draws('Hi, Re Hi');
    await now().agent.edit(now().agent.turns[0].id, 'Hey');
    await draws('Hey, Re Hey');
  },

  async regenerate(start) {
    const { server } = await regenerated(start);
    expect(server.requests[1].messages).to.eql(server.requests[0].messages);
  },

  async selectBranch(start) {
    const { now, replyId } = await regenerated(start);
    now().agent.selectBranch(replyId, 0);
    await draws('First 1/2');
  },

  async deleteBranch(start) {
    const { now, replyId } = await regenerated(start);
    now().agent.deleteBranch(replyId);
    await draws('First 1/1');
  },

  async rate(start) {
    const { now, send } = await start(({ agent }) => agent.turns[1] && (agent.turns[1].rating ?? 'unrated'));
    await send('Hi');
    await draws('unrated');
    now().agent.rate(now().agent.turns[1].id, 'up');
    await draws('up');
  },

  async setState(start) {
    const { now, send, server } = await start(({ agent }) => agent.state.city);
    now().agent.setState({ city: 'Oslo' });
    await draws('Oslo');
    await send('Hi');
    expect(server.requests[0].state).to.eql({ city: 'Oslo' });
  },

  async setDraft(start) {
    const { now, chat } = await start(({ agent }) => agent.draft.text);
    now().agent.setDraft({ text: 'Half a' });
    await draws('Half a');
    expect(chat.draft.text).to.equal('Half a');
  },

  async setMessages(start) {
    const { now } = await start(turns);
    now().agent.setMessages([{ id: 'm', role: 'user', content: 'Earlier' }]);
    await draws('Earlier');
  },
};

/** A host's store that holds three threads, and lists two to a page. Set `failing` to a method's name to break it. */
function pagedStore() {
  const memory = new MemoryStore();
  let rows = ['Oslo', 'Rome', 'Riga'].map((title, i) => ({ id: title, title, updatedAt: 3 - i }));
  const store = {
    failing: '',
    load: (id, options) => memory.load(id, options),
    save: (id, change) => memory.save(id, change),
    async list({ query = '', cursor = '0' }) {
      if (store.failing === 'list') throw new Error('Offline');
      const found = rows.filter(({ title }) => title.includes(query));
      const end = Number(cursor) + 2;
      return { threads: found.slice(end - 2, end), cursor: end < found.length ? String(end) : undefined };
    },
    async delete(id) {
      if (store.failing === 'delete') throw new Error('Offline');
      rows = rows.filter((row) => row.id !== id);
    },
  };
  return store;
}

/** Two threads in memory, of which the second is open. */
async function twoThreads(start: Start, view) {
  const app = await start(view);
  await app.send('One');
  const firstId = app.chat.threadId;
  app.now().threads.create();
  await app.send('Two');
  return { ...app, firstId };
}

const rejection = (promise: Promise<unknown>) => promise.then(() => 'resolved', String);

const THREAD_CASES: Cases = {
  async create(start) {
    await twoThreads(start, (handles) => `${titles(handles)}|${turns(handles)}`);
    await draws('Two, One|Two, Re Two');
  },

  async open(start) {
    const { now, firstId } = await twoThreads(start, turns);
    await draws('Two, Re Two');
    now().threads.open(firstId);
    await draws('One, Re One');
    expect(now().agent.threadId).to.equal(firstId);
  },

  async rename(start) {
    const { now, firstId } = await twoThreads(start, titles);
    await now().threads.rename(firstId, 'Trip');
    await until(() => titles(now()).includes('Trip'));
    expect(await rejection(now().threads.rename(firstId, ' '))).to.include('not blank');
  },

  async remove(start) {
    const threadStore = pagedStore();
    const { now } = await start(titles, echo, { threadStore });
    await now().threads.remove('Oslo');
    await draws('Rome, Riga');
    threadStore.failing = 'delete';
    expect(await rejection(now().threads.remove('Rome'))).to.include('was not deleted');
    await draws('Rome, Riga');
  },

  async loadMore(start) {
    const loadingSeen = [];
    const view = (handles) => {
      loadingSeen.push(handles.threads.isLoading);
      return `${titles(handles)}|${handles.threads.hasMore}`;
    };
    const { now, send } = await start(view, echo, { threadStore: pagedStore() });
    await draws('Oslo, Rome|true');
    await now().threads.loadMore();
    await draws('Oslo, Rome, Riga|false');

    // A new thread joins the loaded pages, and the list does not flash its loading state for that.
    await settle();
    loadingSeen.length = 0;
    await send('Bern');
    await draws('Bern, Oslo, Rome, Riga|false');
    expect(loadingSeen).not.to.include(true);
  },

  async search(start) {
    const { now } = await start(titles, echo, { threadStore: pagedStore() });
    void now().threads.search('O');
    void now().threads.search('R');
    await draws('Rome, Riga');
    await now().threads.search('');
    await draws('Oslo, Rome');
  },

  async refresh(start) {
    const threadStore = Object.assign(pagedStore(), { failing: 'list' });
    const view = (handles) => handles.threads.error?.code ?? titles(handles);
    const { now } = await start(view, echo, { threadStore });
    await draws('storage-failed');
    threadStore.failing = '';
    await now().threads.refresh();
    await draws('Oslo, Rome');
  },
};

/** Commands that only the element has. What the framework draws must follow them all the same. */
const ELEMENT_CASES: Cases = {
  async clearThreads(start) {
    const { chat } = await twoThreads(start, titles);
    await draws('Two, One');
    await chat.clearThreads();
    await draws('');
  },
};

/** The element's commands that the thread list has under another name. */
const THREAD_LIST_NAMES = {
  newThread: 'create',
  listThreads: 'search',
  renameThread: 'rename',
  deleteThread: 'remove',
};

export function commandsSuite(mount: HostApp) {
  const start: Start = (view, script = echo, options = {}) => startApp(mount, script, { view, options });

  describe('the commands', () => {
    it('each have a case here', async () => {
      const { now, chat } = await start(() => '');
      const commandsOf = (handle) => Object.keys(handle).filter((name) => typeof handle[name] === 'function');
      expect(Object.keys(AGENT_CASES)).to.have.members(commandsOf(now().agent));
      expect(Object.keys(THREAD_CASES)).to.have.members(commandsOf(now().threads));

      // A command that the core and the element both have must reach the frameworks too.
      const ofElement = methodsOf(Object.getPrototypeOf(chat), HTMLElement.prototype);
      const shared = methodsOf(Conversation.prototype)
        .filter((name) => ofElement.includes(name) && name !== 'configure')
        .map((name) => THREAD_LIST_NAMES[name] ?? name);
      expect(shared).to.include('send');
      expect(Object.keys({ ...AGENT_CASES, ...THREAD_CASES, ...ELEMENT_CASES })).to.include.members(shared);
    });

    for (const [name, run] of Object.entries({ ...AGENT_CASES, ...THREAD_CASES, ...ELEMENT_CASES }))
      it(name, () => run(start));
  });
}
