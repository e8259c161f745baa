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
  readonly #messageIds = new Map<Entry, string>();
  /** Built on first use, and again after a message was renamed. */
  #byMessage?: Map<string, Entry[]>;

  constructor(entries: readonly Entry[] = []) {
    for (const entry of entries) this.add(entry);
  }

  has(entry: Entry): boolean {
    return this.#messageIds.has(entry);
  }

  add(entry: Entry): void {
    this.entries.push(entry);
    this.#messageIds.set(entry, entry.envelope.id);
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
    if (this.#messageIds.get(entry) === entry.envelope.id) return;
    this.#messageIds.set(entry, entry.envelope.id);
    this.#byMessage = undefined;
  }

  entriesOf(messageId: string): readonly Entry[] {
    if (!this.#byMessage) {
      this.#byMessage = new Map();
      for (const entry of this.entries) this.#indexByMessage(entry);
    }
    return this.#byMessage.get(messageId) ?? [];
  }

  #indexByMessage(entry: Entry): void {
    const siblings = this.#byMessage?.get(entry.envelope.id);
    if (siblings) siblings.push(entry);
    else this.#byMessage?.set(entry.envelope.id, [entry]);
  }
}
