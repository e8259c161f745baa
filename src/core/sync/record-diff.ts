import { newId } from '../../util/ids.js';
import { deepEqual, defined } from '../../util/json.js';
import { NO_RUN } from '../threads/run-state.js';
import type { Thread, ThreadChange } from '../threads/thread.js';
import type { Entry } from '../transcript/entries.js';
import type { TurnNode } from '../transcript/turn-tree.js';
import type { Draft } from '../view-model/types.js';
import {
  type EntryRecord,
  FORMAT_VERSION,
  isTranscriptKey,
  isTurnKey,
  turnIdOf,
  turnKey,
  type MetaRecord,
  type TurnRecord,
} from './records.js';

/** Records by key. `null` stands for one that is removed. */
export type Records = Map<string, unknown>;

/** What a new thread starts with, which need not be written. */
export const DEFAULT_RECORDS = {
  state: {},
  draft: '',
  attachments: [],
  progress: NO_RUN,
  selection: [],
  grants: [],
  title: '',
};

const EMPTY_DRAFT: Draft = { text: '', attachments: [] };

/** Remembers what the store holds of a thread, and works out which records differ from that. */
export class RecordDiff {
  /** The values share their strings with the thread, so this copy costs little. */
  readonly #stored: Records = new Map(Object.entries(DEFAULT_RECORDS));
  readonly #creationId = newId();
  readonly #dirtyEntries = new Set<Entry>();
  readonly #dirtyTurns = new Set<TurnNode>();
  /** For each turn that was begun since the last save, the id of the turn before it. */
  readonly #newParents = new Map<TurnNode, string | null>();
  /** The stored draft, as of when it was last this side's own. */
  #ownDraft = EMPTY_DRAFT;
  #treeIsDirty = true;
  #allEntriesAreDirty = true;

  constructor(private readonly thread: Thread) {}

  get stored(): ReadonlyMap<string, unknown> {
    return this.#stored;
  }

  /** The draft is two records, so that typing does not write the attached files again. */
  get storedDraft(): Draft {
    return { text: this.#stored.get('draft'), attachments: this.#stored.get('attachments') } as Draft;
  }

  /** Notes which records a change may have touched, so that a save need not look at the others. */
  note(change: ThreadChange): void {
    if ('entry' in change) this.#dirtyEntries.add(change.entry);
    if ('turn' in change) this.#dirtyTurns.add(change.turn);
    if (change.type === 'tree') this.#treeIsDirty = true;
    if (change.type === 'append' && change.turn.entries.length === 1) {
      const { turns } = this.thread.transcript;
      this.#newParents.set(change.turn, turns[turns.lastIndexOf(change.turn) - 1]?.id ?? null);
    }
  }

  /** Makes the next `collect` compare every record. */
  markAllDirty(): void {
    this.#treeIsDirty = true;
    this.#allEntriesAreDirty = true;
  }

  /** Notes that the transcript is as the store has it, or will have it, so that the next save need not compare it. */
  markTranscriptSaved(): void {
    this.#dirtyEntries.clear();
    this.#dirtyTurns.clear();
    this.#newParents.clear();
    this.#treeIsDirty = false;
    this.#allEntriesAreDirty = false;
  }

  /** Notes that the store now holds these records. */
  markStored(records: Records): void {
    for (const [key, value] of records) {
      if (value === null) this.#stored.delete(key);
      else this.#stored.set(key, value);
    }
  }

  /** The same for records that this side wrote. */
  markSaved(records: Records): void {
    this.markStored(records);
    if (records.has('draft') || records.has('attachments')) this.claimDraft();
  }

  /** Notes that the stored draft is in this side's composer. */
  claimDraft(): void {
    this.#ownDraft = this.storedDraft;
  }

  /** The draft's records that have to be written. An empty composer never wipes what someone else has typed. */
  collectDraft(): Records {
    const draft = this.thread.draft.valueWithQueue;
    const stored = this.storedDraft;
    const records: Records = new Map();
    if (deepEqual(draft, EMPTY_DRAFT) && !deepEqual(stored, this.#ownDraft)) return records;
    if (draft.text !== stored.text) records.set('draft', draft.text);
    if (!deepEqual(draft.attachments, stored.attachments)) records.set('attachments', draft.attachments);
    return records;
  }

  /** The records that have to be written. If writing them fails, call `markAllDirty`. */
  collect(): Records {
    const { thread } = this;
    const records = this.#treeIsDirty ? this.#encodeTree() : this.#encodeDirtyTurns();
    records.set('state', thread.state);
    records.set('grants', thread.grants.keys);
    records.set('title', thread.title);
    for (const [key, value] of this.collectDraft()) records.set(key, value);
    records.set('progress', thread.run.toData());
    const changes = new Map([...records].filter(([key, value]) => !deepEqual(this.#stored.get(key), value)));

    const { creationId } = (this.#stored.get('meta') as MetaRecord | undefined) ?? {
      creationId: this.#creationId,
    };
    const meta = defined({ version: FORMAT_VERSION, updatedAt: thread.updatedAt, creationId });
    if (changes.size && !deepEqual(this.#stored.get('meta'), meta)) changes.set('meta', meta);

    this.markTranscriptSaved();
    return changes;
  }

  #encodeTree(): Records {
    const { transcript } = this.thread;
    const records: Records = new Map([['selection', transcript.selection]]);
    for (const { id, parentId } of transcript.outline())
      this.#encodeTurn(records, transcript.turn(id)!, parentId);
    for (const key of this.#stored.keys()) {
      if (!isTranscriptKey(key)) continue;
      const exists = isTurnKey(key) ? transcript.turn(turnIdOf(key)) : transcript.entry(key);
      if (!exists) records.set(key, null);
    }
    return records;
  }

  /** The tree has only grown at its end, so each stored turn still has its stored parent. */
  #encodeDirtyTurns(): Records {
    const records: Records = new Map();
    for (const turn of this.#dirtyTurns) {
      const stored = this.#stored.get(turnKey(turn.id)) as TurnRecord | undefined;
      this.#encodeTurn(records, turn, this.#newParents.get(turn) ?? stored?.parent ?? null);
    }
    return records;
  }

  #encodeTurn(records: Records, turn: TurnNode, parent: string | null): void {
    const { id, role, details, alternatives, entries } = turn;
    const turnRecord: TurnRecord = { role, parent, position: alternatives.indexOf(turn), ...details };
    records.set(turnKey(id), turnRecord);

    for (const [position, entry] of entries.entries()) {
      const stored = this.#stored.get(entry.key) as EntryRecord | undefined;
      const hasMoved = stored?.turn !== id || stored.position !== position;
      if (hasMoved || this.#allEntriesAreDirty || this.#dirtyEntries.has(entry)) {
        records.set(entry.key, { ...entry.toData(), turn: id, position });
      }
    }
  }
}
