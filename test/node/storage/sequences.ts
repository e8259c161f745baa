// The properties of stored threads that hold for any sequence of acts, in two tabs or on two devices.
import assert from 'node:assert/strict';
import { setImmediate as tick } from 'node:timers/promises';
import { mock } from 'node:test';
import fc from 'fast-check';
import { leafParts } from '../../../src/core/view-model/leaf-parts.js';
import { Conversation } from '../../../src/headless/index.js';
import { MemoryStore } from '../../../src/storage/memory.js';
import { assertValidRequest } from '../wire/harness.js';
import { browser } from './support.js';

const USERS = ['ada', 'bob'];
const THREADS = ['one', 'two'];
const CHAT_ACTS = [
  'send',
  'send',
  'send',
  'send',
  'answer',
  'answer',
  'approve',
  'approve',
  'approve',
  'decline',
  'edit',
  'regenerate',
  'select',
  'stop',
  'type',
  'rate',
];
const PAGE_ACTS = ['switch', 'reload', 'delete', 'changeUser', 'wait', 'wait', 'step', 'step'];
const SLOW_MS = 3000;
const STORE_ACTS = ['slow', 'fail', 'loseReply', 'heal', 'heal'];

const acts = fc.array(
  fc.record({
    kind: fc.constantFrom(...CHAT_ACTS, ...PAGE_ACTS, ...STORE_ACTS),
    side: fc.nat(1),
    /** Which turn, or which reply the agent gives. */
    n: fc.nat(5),
    /** The next act comes in the same tick. */
    hasty: fc.constantFrom(false, false, false, true),
  }),
  { minLength: 4, maxLength: 20, size: 'max' },
);

/** Every message is a word that says who sent it, and is sent only once. */
const WORD = /\b(?:ada|bob)_\d+\b/g;
const wordsIn = (value) => JSON.stringify(value ?? '').match(WORD) ?? [];
const isEntry = ([key]) => key.includes(':') && !key.startsWith('turn:');

class World {
  readonly faults = [];
  readonly counts = { requests: 0, conflicts: 0, branches: 0, payments: 0 };
  readonly #browser = browser();
  readonly #hostStores = { ada: new MemoryStore(), bob: new MemoryStore() };
  readonly #sides;
  /** How the host's store treats each side's calls. */
  readonly #modes = ['heal', 'heal'];
  /** Words that the agent has heard and that must end up stored, each with the side and place that sent it. */
  readonly #owed = new Map();
  readonly #deletedWords = new Set();
  readonly #deletedPlaces = new Set();
  readonly #deletedCreationIds = new Set();
  readonly #reusedPlaces = new Set();
  #lostAReply = false;
  /** The bills of the `pay` tool that a person has approved, and those that its handler has paid. */
  readonly #approvedBills = new Set();
  readonly #paidBills = new Set();
  readonly #pausedRuns = [];
  readonly #everyChat = [];
  #count = 0;
  #nextReply = 0;

  constructor(private readonly devices: boolean) {
    this.#sides = [0, 1].map((side) => this.#load(side, 'ada', 'one'));
  }

  async act({ kind, side, n, hasty }) {
    const { chat, user } = this.#sides[side];
    const word = `${user}_${++this.#count}`;
    const pick = (list) => list[n % list.length];
    const turnOf = (role) => pick(chat.turns.filter((turn) => turn.role === role));
    this.#nextReply = n;

    if (kind === 'send') void chat.send(word);
    if (kind === 'answer')
      pick(chat.turns.flatMap(({ parts }) => parts.filter((part) => part.respond)))?.respond('yes');
    const parts = chat.turns.flatMap((turn) => leafParts(turn.parts));
    const approval = pick(parts.flatMap((part) => part.approval ?? []));
    if (kind === 'approve' && approval) this.#approvedBills.add(approval.args.bill);
    if (kind === 'approve' || kind === 'decline') approval?.[kind]();
    if (kind === 'edit' && turnOf('user')) void chat.edit(turnOf('user').id, word);
    if (kind === 'regenerate' && turnOf('assistant')) void chat.regenerate(turnOf('assistant').id);
    if (kind === 'select') this.#selectOther(chat, pick(chat.turns.filter(({ branch }) => branch.count > 1)));
    if (kind === 'rate' && turnOf('assistant')) chat.rate(turnOf('assistant').id, 'up');
    if (kind === 'stop') chat.stop();
    if (kind === 'type') chat.draft = { text: `draft of ${word}` };
    if (kind === 'switch') chat.openThread(chat.threadId === 'one' ? 'two' : 'one');
    if (kind === 'reload') this.#reload(side);
    if (kind === 'delete') await this.#delete(side);
    if (kind === 'changeUser') this.#changeUser(side);
    if (kind === 'wait') await this.#wait([200, 1100, 6000][n % 3], 3);
    if (kind === 'step') this.#pausedRuns.shift()?.();
    if (STORE_ACTS.includes(kind)) this.#modes[side] = kind;
    if (!hasty) await this.#tick();
  }

  /** Mends the store, lets everything finish, and checks what is stored. */
  async finish() {
    this.#modes.fill('heal');
    // A slow call answers before the chat gives it up, which the long steps below would not let it do.
    await this.#wait(SLOW_MS, 1);
    const isBusy = () => this.#sides.some(({ chat }) => /running|connecting/.test(chat.status));
    for (let round = 0; round < 5 || (isBusy() && round < 60); round++) {
      for (const resume of this.#pausedRuns.splice(0)) resume();
      await this.#wait(30_000, 1);
    }
    for (const { chat } of this.#sides) assert.match(chat.status, /idle|waiting/);
    for (const { release } of this.#sides) release();
    await this.#wait(4000, 2);
    for (const user of USERS) for (const id of THREADS) await this.#checkThread(user, id);
    if (this.faults.length) throw this.faults[0];
  }

  /** Ends the retries of a sequence, so that they do not run into the next. */
  close() {
    for (const chat of this.#everyChat) chat.configure({ persist: 'nobody' });
  }

  #memoryOf(user) {
    return this.devices ? this.#hostStores[user] : this.#browser.storeOf(user);
  }

  async #checkThread(user, id) {
    const stored = await this.#memoryOf(user).load(id);
    const words = Object.entries(stored?.records ?? {})
      .filter(isEntry)
      .flatMap(wordsIn);
    assert.deepEqual(words, [...new Set(words)], 'a message is stored twice');
    assert.deepEqual(
      wordsIn(stored).filter((word) => !word.startsWith(user)),
      [],
      'a word crossed to another user',
    );
    // The manual warns of this: a save that is tried again can land in a new thread that has a deleted one's id.
    const isReused = this.#reusedPlaces.has(`${user} ${id}`);
    const returned = words.filter((word) => this.#deletedWords.has(word));
    if (!(isReused && this.#lostAReply)) assert.deepEqual(returned, [], 'a deleted message came back');
    if (this.#deletedPlaces.has(`${user} ${id}`)) return;
    for (const [word, { place }] of this.#owed) {
      if (place === `${user} ${id}`) assert.ok(words.includes(word), `${word} was lost`);
    }
    if (!stored) return;
    for (const [key, { name, arguments: text, result }] of Object.entries(stored.records)) {
      // The manual names this limit: a regenerated reply keeps the answer that its own device gave.
      if (this.devices && key.includes('@reply:')) continue;
      const isPaid = name === 'pay' && this.#paidBills.has(JSON.parse(text).bill);
      if (isPaid) assert.doesNotMatch(result?.error ?? '', /declined/, 'a paid bill is stored as declined');
    }

    // Whatever is stored opens without an error, and can be carried on from.
    const { chat, release } = this.#load(0, user, id);
    await this.#tick();
    this.counts.branches += chat.turns.filter(({ branch }) => branch.count > 1).length;
    this.#nextReply = 0;
    void chat.send('Last');
    await this.#wait(2000, 2);
    assert.deepEqual([chat.turns.slice(-2).map(({ text }) => text), chat.saving], [['Last', 'Fine'], true]);
    release();
  }

  #load(side, user, threadId) {
    const chat = new Conversation(this.#options(side, user), undefined, this.#browser.ports);
    chat.registry.registerHumanInTheLoop({ name: 'ask', render: () => '' });
    chat.registry.registerFrontendTool({ name: 'act', handler: () => 'done' });
    const handler = ({ bill }) => this.#pay(bill);
    chat.registry.registerFrontendTool({ name: 'pay', needsApproval: true, handler });
    chat.on('error', ({ code, message, cause }) => {
      if (code === 'request-failed' || /damaged/.test(message)) this.faults.push(cause);
    });
    chat.openThread(threadId);
    this.#everyChat.push(chat);
    return { chat, user, release: chat.retain() };
  }

  async #pay(bill) {
    this.counts.payments++;
    if (!this.#approvedBills.has(bill)) this.faults.push(new Error('a bill was paid without approval'));
    if (this.#paidBills.has(bill)) this.faults.push(new Error('a bill was paid twice'));
    this.#paidBills.add(bill);
    if (this.#nextReply % 2) await new Promise((resolve) => this.#pausedRuns.push(resolve));
    return 'paid';
  }

  #options(side, user) {
    const agent = { run: (input) => this.#reply(side, user, input) };
    return { agent, persist: user, threadStore: this.devices ? this.#storeFor(side, user) : undefined };
  }

  #storeFor(side, user) {
    const memory = this.#hostStores[user];
    const call =
      (method) =>
      async (...args) => {
        const mode = this.#modes[side];
        if (mode === 'slow') await new Promise((resolve) => setTimeout(resolve, SLOW_MS));
        if (mode === 'fail') throw new Error('Offline');
        const result = await memory[method](...args);
        if (result === false) this.counts.conflicts++;
        if (method === 'save' && result) this.#noteReuse(`${user} ${args[0]}`, args[1]);
        // Nobody can tell a first save that was applied and then deleted from one that never arrived.
        if (mode === 'loseReply' && !(method === 'save' && args[1].revision === 1)) {
          this.#lostAReply = true;
          throw new Error('No reply');
        }
        return result;
      };
    return { list: call('list'), load: call('load'), save: call('save'), delete: call('delete') };
  }

  #noteReuse(place, { revision, records }) {
    const isNewThread = revision === 1 && !this.#deletedCreationIds.has(records.meta.creationId);
    if (isNewThread && this.#deletedPlaces.has(place)) this.#reusedPlaces.add(place);
  }

  async *#reply(side, user, input) {
    this.counts.requests++;
    const words = wordsIn(input.messages);
    try {
      assertValidRequest(input);
      assert.deepEqual(words, [...new Set(words)], 'a message is sent twice');
      assert.deepEqual(
        words.filter((word) => !word.startsWith(user)),
        [],
        "another user's message is sent",
      );
    } catch (fault) {
      this.faults.push(fault);
    }
    for (const word of words) {
      if (!this.#owed.has(word)) this.#owed.set(word, { side, place: `${user} ${input.threadId}` });
    }

    const kind = input.messages.at(-1)?.role === 'user' ? this.#nextReply : 0;
    const { runId } = input;
    yield { type: 'TEXT_MESSAGE_CHUNK', messageId: runId, delta: 'Fi' };
    if (kind === 1 || kind === 2) await new Promise((resolve) => this.#pausedRuns.push(resolve));
    yield { type: 'TEXT_MESSAGE_CHUNK', messageId: runId, delta: 'ne' };
    const toolCallName = { 2: 'ask', 3: 'ask', 4: 'act', 5: 'pay' }[kind];
    const delta = JSON.stringify({ bill: runId });
    if (toolCallName) yield { type: 'TOOL_CALL_CHUNK', toolCallId: 'call_0', toolCallName, delta };
    yield { type: 'RUN_FINISHED' };
  }

  #selectOther(chat, turn) {
    if (turn) chat.selectBranch(turn.id, (turn.branch.index + 1) % turn.branch.count);
  }

  #reload(side) {
    const { chat, user, release } = this.#sides[side];
    release();
    this.#sides[side] = this.#load(side, user, THREADS.includes(chat.threadId) ? chat.threadId : 'one');
  }

  /** A change of user drops the saves that are pending, so a device owes only what it had saved by then. */
  #changeUser(side) {
    const { chat, user } = this.#sides[side];
    if (this.devices) for (const [word, owed] of this.#owed) if (owed.side === side) this.#owed.set(word, {});
    this.#sides[side].user = user === 'ada' ? 'bob' : 'ada';
    chat.configure(this.#options(side, this.#sides[side].user));
  }

  async #delete(side) {
    const { chat, user } = this.#sides[side];
    const id = chat.threadId;
    const memory = this.#memoryOf(user);
    const remove = MemoryStore.prototype.delete.bind(memory);
    memory.delete = async (deletedId) => {
      const records = (await memory.load(deletedId))?.records ?? {};
      for (const word of wordsIn(Object.entries(records).filter(isEntry))) this.#deletedWords.add(word);
      this.#deletedCreationIds.add(records.meta?.creationId);
      await remove(deletedId);
    };
    this.#deletedPlaces.add(`${user} ${id}`);
    void chat.deleteThread(id);
  }

  async #wait(ms, steps) {
    for (let step = 0; step < steps; step++) {
      await this.#tick();
      mock.timers.tick(Math.ceil(ms / steps));
    }
    await this.#tick();
  }

  async #tick() {
    await tick();
    if (this.faults.length) throw this.faults[0];
  }
}

/** Tries random sequences, and gives how much happened in them. */
export async function checkStorageSequences(numRuns: number, seed: number) {
  let world: World;
  const note = (fault: unknown) => void world.faults.push(fault);
  const { error } = console;
  console.error = (fault) => /ExperimentalWarning/.test(fault) || note(fault);
  process.on('unhandledRejection', note);
  mock.timers.enable({ apis: ['setTimeout', 'setInterval'] });

  const totals = { requests: 0, conflicts: 0, branches: 0, payments: 0 };
  const property = fc.asyncProperty(fc.boolean(), fc.constantFrom(3, 5), acts, async (devices, n, acts) => {
    world = new World(devices);
    try {
      for (const act of [{ kind: 'send', side: 0, n, hasty: false }, ...acts]) await world.act(act);
      await world.finish();
    } finally {
      world.close();
    }
    for (const name of Object.keys(totals)) totals[name] += world.counts[name];
  });
  await fc.assert(property, { numRuns, seed, unbiased: true }).finally(() => {
    mock.timers.reset();
    console.error = error;
    process.off('unhandledRejection', note);
  });
  return totals;
}
