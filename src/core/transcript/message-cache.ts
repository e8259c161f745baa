import type { Message } from '../../protocol/types.js';
import { reuseUnchanged } from '../../util/json.js';
import { shallowEqual } from '../../util/shallow-equal.js';
import type { Entry } from './entries.js';
import type { PathIndex } from './path-index.js';
import { toMessages } from './to-messages.js';

/** Keeps a path's messages between reads, so that a delta rebuilds one message and not all of them. */
export class MessageCache {
  #messages: Message[] = [];
  #valid = true;
  /** The entries that have grown since the last read. */
  readonly #grown = new Set<Entry>();

  noteDelta(entry: Entry): void {
    this.#grown.add(entry);
  }

  invalidate(): void {
    this.#valid = false;
  }

  read(path: PathIndex): Message[] {
    for (const { envelope } of this.#grown) {
      this.#valid &&= this.#rebuildOne(path.entriesOf(envelope.id));
    }
    if (!this.#valid) this.#rebuildAll(path.entries);
    this.#grown.clear();
    this.#valid = true;
    return this.#messages;
  }

  #rebuildAll(entries: readonly Entry[]): void {
    const before = new Map(this.#messages.map((message) => [message.id, message]));
    const messages = toMessages(entries).map((message) => reuseUnchanged(before.get(message.id), message));
    if (!shallowEqual(messages, this.#messages)) this.#messages = messages;
  }

  /** Returns `false` if the message shares its id with another, which only a full rebuild can sort out. */
  #rebuildOne(entries: readonly Entry[]): boolean {
    const [rebuilt, ...others] = toMessages(entries);
    const index = this.#messages.findLastIndex(({ id }) => id === rebuilt?.id);
    if (!rebuilt || index < 0 || others.some(({ role }) => role !== 'tool')) return false;

    const message = reuseUnchanged(this.#messages[index], rebuilt);
    if (message !== this.#messages[index]) {
      this.#messages = [...this.#messages];
      this.#messages[index] = message;
    }
    return true;
  }
}
