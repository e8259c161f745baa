import type { ThreadStore, ThreadSummary } from '../core/ports/thread-store.js';
import { messageOf } from '../protocol/problems.js';
import { newId } from '../util/ids.js';
import { deepEqual } from '../util/json.js';

/** More than most stores put on one page. */
const MANY_THREADS = 60;

/** What one rule is tried with. `id` is a thread that the store does not have yet. */
interface Trial {
  store: ThreadStore;
  id: string;
  save(revision: number, records?: Record<string, unknown>, title?: string, id?: string): Promise<boolean>;
  load(id?: string): ReturnType<ThreadStore['load']>;
  /** The threads of every page. */
  list(query?: string): Promise<ThreadSummary[]>;
}

function expectEqual(actual: unknown, expected: unknown): void {
  if (deepEqual(actual, expected)) return;
  const show = (value: unknown): string => String(JSON.stringify(value)).slice(0, 300);
  throw new Error(`Expected ${show(expected)}, but got ${show(actual)}.`);
}

/** A store's clock may count only milliseconds, or less. */
const tick = (): Promise<void> => new Promise((resolve) => setTimeout(resolve, 15));

/** Text from users and agents can hold anything, and keys are made from the ids that servers choose. */
const AWKWARD_RECORDS = {
  'turn:user:a/b c': { text: 'Grüße, 你好, 👋 "quoted" \\ \n', nested: [{ empty: null }, 1.5, false] },
  'call:a.b$c': { text: 'a null \u0000 and half a pair \ud83d' },
  title: 'a string',
  selection: [],
  state: {},
};

const RULES: Record<string, (trial: Trial) => Promise<void>> = {
  async 'load resolves to undefined for a thread that was never saved'({ load }) {
    expectEqual(await load(), undefined);
  },

  async 'load gives the revision and the records that were saved, whatever JSON they hold'({ save, load }) {
    expectEqual(await save(1, AWKWARD_RECORDS), true);
    const stored = await load();
    expectEqual(stored?.revision, 1);
    expectEqual({ ...stored?.records }, AWKWARD_RECORDS);
  },

  async 'save replaces the records that it is given, removes those that are null, and keeps the rest'(trial) {
    await trial.save(1, { kept: { n: 1 }, replaced: { old: 1 }, removed: { n: 1 } });
    expectEqual(
      await trial.save(2, { replaced: { new: 2 }, removed: null, added: { n: 3 }, absent: null }),
      true,
    );
    const stored = await trial.load();
    expectEqual(stored?.revision, 2);
    expectEqual({ ...stored?.records }, { kept: { n: 1 }, replaced: { new: 2 }, added: { n: 3 } });
  },

  async 'save writes nothing and resolves to false unless the stored revision is one less'({
    save,
    load,
    list,
    id,
  }) {
    expectEqual(await save(2, { a: 'too early' }), false);
    expectEqual(await load(), undefined);
    await save(1, { a: 1 }, 'First');
    for (const revision of [1, 3])
      expectEqual(await save(revision, { a: 'wrong', b: 'wrong' }, 'Wrong'), false);
    const stored = await load();
    expectEqual([stored?.revision, { ...stored?.records }], [1, { a: 1 }]);
    expectEqual((await list()).find((thread) => thread.id === id)?.title, 'First');
  },

  async 'of several saves of one revision at the same time, exactly one is written'({ save, load }) {
    for (const revision of [1, 2]) {
      const outcomes = await Promise.all(
        [0, 1, 2, 3].map((writer) => save(revision, { writer: { writer } })),
      );
      expectEqual(outcomes.filter((saved) => saved).length, 1);
      expectEqual((await load())?.records.writer, { writer: outcomes.indexOf(true) });
    }
  },

  async 'threads do not share records'({ save, load }) {
    const otherId = newId();
    await save(1, { a: 'first' });
    await save(1, { b: 'second' }, 'Other', otherId);
    expectEqual(
      [{ ...(await load())?.records }, { ...(await load(otherId))?.records }],
      [{ a: 'first' }, { b: 'second' }],
    );
  },

  async 'list gives the id, the latest title and a time in milliseconds, newest first'({ save, list, id }) {
    const otherId = newId();
    await save(1, { a: 1 }, 'Old title');
    await tick();
    await save(1, { a: 1 }, 'Other', otherId);
    await tick();
    await save(2, { a: 2 }, 'New title');
    const ours = (await list()).filter((thread) => thread.id === id || thread.id === otherId);
    expectEqual(
      ours.map(({ title }) => title),
      ['New title', 'Other'],
    );
    const isToday = ({ updatedAt }: ThreadSummary): boolean =>
      typeof updatedAt === 'number' && Math.abs(updatedAt - Date.now()) < 86_400_000;
    expectEqual(ours.every(isToday), true);
  },

  async 'list finds threads by a word of their title'({ save, list, id }) {
    const otherId = newId();
    await save(1, { a: 1 }, 'Trip to zanzibar');
    await save(1, { a: 1 }, 'Tax return', otherId);
    const found = (await list('zanzibar')).map((thread) => thread.id);
    expectEqual([found.includes(id), found.includes(otherId)], [true, false]);
  },

  async 'following the cursor gives every thread once'({ save, list }) {
    const ids = Array.from({ length: MANY_THREADS }, newId);
    for (const id of ids) await save(1, { a: 1 }, 'One of many', id);
    const listed = (await list()).map(({ id }) => id).filter((id) => ids.includes(id));
    expectEqual(listed.sort(), ids.sort());
  },

  async 'delete removes a thread with its records, and a later revision does not bring it back'(trial) {
    const { store, save, load, list, id } = trial;
    await save(1, { a: 1 });
    await store.delete(id);
    expectEqual(await save(2, { b: 1 }), false);
    expectEqual(await load(), undefined);
    expectEqual(
      (await list()).some((thread) => thread.id === id),
      false,
    );
  },

  async 'delete resolves for a thread that is not there'({ store, id }) {
    await store.delete(id);
  },
};

/** Runs one rule, and deletes the threads that it made. */
async function tryRule(store: ThreadStore, check: (trial: Trial) => Promise<void>): Promise<void> {
  const { signal } = new AbortController();
  const ownId = newId();
  const savedIds = new Set<string>();
  const trial: Trial = {
    store,
    id: ownId,
    load: (id = ownId) => store.load(id, { signal }),
    save(revision, records = {}, title = 'Test', id = ownId) {
      savedIds.add(id);
      return store.save(id, { revision, title, records });
    },
    async list(query) {
      const threads: ThreadSummary[] = [];
      const seenCursors = new Set<string | undefined>();
      let cursor: string | undefined;
      do {
        if (seenCursors.has(cursor)) throw new Error(`The cursor ${cursor} came twice.`);
        seenCursors.add(cursor);
        const page = await store.list({ query, cursor, signal });
        threads.push(...page.threads);
        cursor = page.cursor ?? undefined;
      } while (cursor !== undefined);
      return threads;
    },
  };
  await check(trial);
  for (const id of savedIds) await store.delete(id);
}

/**
 * Resolves if a store keeps the contract of `threadStore`, and otherwise rejects with the first rule that it broke.
 * `makeStore` is called once for each rule. The store may already hold threads, which are left alone.
 */
export async function testThreadStore(makeStore: () => ThreadStore | Promise<ThreadStore>): Promise<void> {
  for (const [rule, check] of Object.entries(RULES)) {
    const store = await makeStore();
    try {
      await tryRule(store, check);
    } catch (error) {
      throw new Error(`The store broke this rule: ${rule}. ${messageOf(error)}`, { cause: error });
    }
  }
}
