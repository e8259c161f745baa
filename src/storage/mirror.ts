import { contentOf, withReturned } from '../core/content.js';
import type { Entry } from '../core/thread/entries.js';
import type { Draft } from '../core/view-model/types.js';
import type { Progress, Thread, ThreadChange } from '../core/thread/thread.js';
import { deepEqual, type JsonObject, share } from '../util/json.js';
import { loadEntry, type RecordRow, type StoredEntry, storeEntry, storeProgress } from './format.js';

const PARTS = ['state', 'draft', 'progress'] as const;

/** Knows what storage holds of a thread: so which records to write, and how to take in those of other tabs. */
export class Mirror {
  /** The value that each key has in storage. It shares its strings with the thread. */
  readonly #stored = new Map<string, unknown>();
  readonly #touched = new Set<Entry>();
  #loaded = false;

  constructor(private readonly thread: Thread) {
    // What a new thread starts with need not be written.
    this.#stored.set('state', {});
    this.#stored.set('draft', { text: '', attachments: [] });
    this.#stored.set('progress', { inFlight: false, followUpDue: false, dropped: [] });
  }

  note(change: ThreadChange): void {
    if ('entry' in change) this.#touched.add(change.entry);
  }

  /** The records that differ from storage, with `null` for those to remove. They count as written from here on. */
  takeChanges(): Map<string, unknown> {
    const { thread } = this;
    const changes = new Map<string, unknown>();
    const compare = (key: string, value: unknown): void => {
      if (!deepEqual(this.#stored.get(key), value)) changes.set(key, value);
      this.#stored.set(key, value);
    };
    thread.entries.forEach((entry, position) => {
      const moved = (this.#stored.get(entry.key) as StoredEntry | undefined)?.position !== position;
      if (moved || this.#touched.has(entry)) compare(entry.key, storeEntry(entry, position));
    });
    if (this.#stored.size > thread.entries.length + PARTS.length) {
      for (const key of this.#entryKeys())
        if (!thread.get(key) && this.#stored.delete(key)) changes.set(key, null);
    }
    compare('state', thread.state);
    compare('draft', withReturned(thread.draft, thread.queued));
    compare('progress', storeProgress(thread.progress));
    this.#touched.clear();
    thread.replaced = false;
    return changes;
  }

  /** Takes records into the thread, and tells whether they concern the run loop. */
  merge(rows: Pick<RecordRow, 'key' | 'value'>[]): boolean {
    const { thread } = this;
    const first = !this.#loaded;
    this.#loaded = true;
    const added: Entry[] = [];
    const removed = new Set<string>();
    let concerned = false;

    for (const { key, value } of rows) {
      if (deepEqual(this.#stored.get(key) ?? null, value)) continue;
      if (key === 'draft') {
        // Another tab's typing stays in that tab's composer.
        if (first) this.#loadDraft(value as Draft);
        continue;
      }
      if (value === null) this.#stored.delete(key);
      else this.#stored.set(key, value);
      concerned ||= key !== 'state';
      if (key === 'state') thread.state = share(thread.state, value as JsonObject);
      else if (thread.replaced) continue;
      else if (key === 'progress') thread.setProgress({ failure: undefined, ...(value as Progress) });
      else if (value === null) removed.add(key);
      else if (thread.get(key)) this.#touched.add(loadEntry(thread, key, value as StoredEntry));
      else added.push(loadEntry(thread, key, value as StoredEntry));
    }

    if (concerned && !thread.replaced) {
      // What this tab has not written yet goes behind what is stored.
      const position = ({ key }: Entry): number =>
        (this.#stored.get(key) as StoredEntry | undefined)?.position ?? Number.MAX_VALUE;
      const entries = [...thread.entries.filter(({ key }) => !removed.has(key)), ...added];
      thread.arrange(entries.sort((a, b) => position(a) - position(b)));
    }
    if (thread.replaced) for (const entry of thread.entries) this.#touched.add(entry);
    return concerned;
  }

  /** The records that would make the thread as empty as storage now is. */
  deletions(): Pick<RecordRow, 'key' | 'value'>[] {
    const progress: Progress = { inFlight: false, followUpDue: false, dropped: [] };
    const entries = this.#entryKeys().map((key) => ({ key, value: null }));
    return [...entries, { key: 'state', value: {} }, { key: 'progress', value: progress }];
  }

  #entryKeys(): string[] {
    return [...this.#stored.keys()].filter((key) => key.includes(':'));
  }

  #loadDraft(stored: Draft): void {
    const { thread } = this;
    this.#stored.set('draft', stored);
    // A chat that comes back into the page still has the draft that it stored.
    if (
      !thread.draft.text.includes(stored.text) ||
      stored.attachments.length > thread.draft.attachments.length
    ) {
      thread.draft = withReturned(thread.draft, [contentOf(stored)]);
    }
  }
}
