import type { ToolCall } from '../tool-calls/tool-call.js';
import type { Entry } from './entries.js';
import type { InterruptEntry } from './interrupt-entry.js';

/** The entries of the selected path, with the look-ups that must not cost a walk over the whole thread. */
export class PathIndex {
  readonly entries: Entry[] = [];
  readonly interrupts: InterruptEntry[] = [];
  readonly callsById = new Map<string, ToolCall>();
  /** The calls that have no result, in their order. */
  readonly openCalls = new Set<ToolCall>();
  readonly #positions = new Map<Entry, number>();
  /** By position, the id that each entry's message had when it was last seen. */
  readonly #messageIds: string[] = [];
  /** Built on first use. */
  #byMessage?: Map<string, Entry[]>;

  constructor(entries: readonly Entry[] = []) {
    for (const entry of entries) this.add(entry);
  }

  has(entry: Entry): boolean {
    return this.#positions.has(entry);
  }

  add(entry: Entry): void {
    this.#positions.set(entry, this.entries.length);
    this.entries.push(entry);
    this.#messageIds.push(entry.envelope.id);
    this.#indexByMessage(entry);
    if (entry.kind === 'interrupt') this.interrupts.push(entry);
    if (entry.kind !== 'call') return;
    this.callsById.set(entry.id, entry);
    if (!entry.result) this.openCalls.add(entry);
  }

  /** Follows a change to an entry of the path. */
  update(entry: Entry): void {
    if (entry.kind === 'call' && entry.result) this.openCalls.delete(entry);
    else if (entry.kind === 'call') this.openCalls.add(entry);
    const position = this.#positions.get(entry)!;
    const oldId = this.#messageIds[position]!;
    if (oldId === entry.envelope.id) return;
    this.#messageIds[position] = entry.envelope.id;
    this.#moveToRenamedMessage(entry, oldId);
  }

  entriesOf(messageId: string): readonly Entry[] {
    if (!this.#byMessage) {
      this.#byMessage = new Map();
      for (const entry of this.entries) this.#indexByMessage(entry);
    }
    return this.#byMessage.get(messageId) ?? [];
  }

  /** The lists are replaced and not changed, because a caller may be going through one. */
  #moveToRenamedMessage(entry: Entry, oldId: string): void {
    const byMessage = this.#byMessage;
    if (!byMessage) return;
    const left = byMessage.get(oldId)?.filter((other) => other !== entry) ?? [];
    if (left.length) byMessage.set(oldId, left);
    else byMessage.delete(oldId);
    const joined = [...this.entriesOf(entry.envelope.id), entry];
    joined.sort((a, b) => this.#positions.get(a)! - this.#positions.get(b)!);
    byMessage.set(entry.envelope.id, joined);
  }

  #indexByMessage(entry: Entry): void {
    const siblings = this.#byMessage?.get(entry.envelope.id);
    if (siblings) siblings.push(entry);
    else this.#byMessage?.set(entry.envelope.id, [entry]);
  }
}
