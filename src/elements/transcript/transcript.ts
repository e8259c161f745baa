import { type Entry, isUserMessage } from '../../core/thread/entries.js';
import type { ChatView } from '../chat/chat-view.js';
import type { Drawable } from '../shared/painter.js';
import type { Settings } from '../shared/settings.js';
import { Actions } from './actions.js';
import { CardHosts } from '../cards/card-hosts.js';
import { CardRow } from './card-row.js';
import { Chunks } from './chunks.js';
import { ReplyRow } from './reply-row.js';
import type { Row } from './row.js';
import { UserRow } from './user-row.js';

/** Keeps one row for each entry of the conversation, by key. It looks after the list; each row draws itself. */
export class Transcript implements Drawable {
  readonly #rows: Row[] = [];
  readonly #chunks: Chunks;
  readonly #hosts: CardHosts;
  #settings?: Settings;
  #idle = true;
  /** The rows are another thread's, whose keys mean nothing here. */
  #foreign = false;

  constructor(
    private readonly view: ChatView,
    container: HTMLElement,
  ) {
    this.#hosts = new CardHosts(view.chat);
    this.#chunks = new Chunks(container, (chunk) =>
      this.#rows.forEach((row, index) => row.node.parentNode === chunk && this.#offerActions(index)),
    );
  }

  /** Draws every row again if the settings are new. */
  configure(settings: Settings): void {
    if (settings === this.#settings) return;
    this.#settings = settings;
    this.#rows.forEach((row, index) => {
      row.changed();
      this.#offerActions(index);
    });
    this.view.painter.flush();
  }

  redrawCards(): void {
    for (const row of this.#rows) if (row instanceof CardRow) row.changed();
  }

  /** Starts afresh with the next paint. */
  reset(): void {
    this.#foreign = true;
    for (const row of this.#rows) this.view.painter.cancel(row);
    this.view.painter.schedule(this);
  }

  clear(): void {
    for (const row of this.#rows.splice(0)) row.destroy();
    this.#chunks.dropEmpty();
    this.view.painter.cancel(this);
    this.#foreign = false;
  }

  draw(): void {
    if (this.#foreign) this.clear();
    const rows = this.#rows;
    const { entries, status } = this.view.conversation;
    const idle = status === 'idle' || status === 'connecting';
    let same = 0;
    while (same < rows.length && rows[same]!.entry === entries[same]) same++;
    if (same < rows.length || same < entries.length) this.#replaceFrom(same, entries.slice(same));
    else if (idle === this.#idle) return;
    this.#idle = idle;
    for (let index = Math.max(0, same - 1); index < rows.length; index++) this.#offerActions(index);
  }

  #replaceFrom(start: number, entries: Entry[]): void {
    const rows = this.#rows;
    const spare = new Map(rows.splice(start).map((row) => [row.entry.key, row]));
    for (const entry of entries) {
      const row = spare.get(entry.key) ?? this.#rowFor(entry);
      spare.delete(entry.key);
      row.show(entry);
      rows.push(row);
    }
    for (const row of spare.values()) row.destroy();
    if (spare.size) this.#chunks.dropEmpty();
    for (let index = start; index < rows.length; index++)
      this.#chunks.place(rows[index]!.node, rows[index - 1]?.node);
    this.#chunks.dropEmpty();
  }

  #rowFor(entry: Entry): Row {
    if (entry.kind !== 'text') return new CardRow(this.view, this.#hosts);
    return isUserMessage(entry) ? new UserRow(this.view) : new ReplyRow(this.view);
  }

  /** A row that ends a turn keeps room for its buttons, and gets them once it is near enough to be seen. */
  #offerActions(index: number): void {
    const row = this.#rows[index]!;
    const subjects = this.#turnEndingAt(index);
    const own = isUserMessage(row.entry);
    if (!own) row.node.classList.toggle('ends-turn', subjects.length > 0);
    if (!subjects.length) {
      row.actions?.node.remove();
      row.actions = undefined;
    } else if (row.actions || this.#chunks.isNear(row.node)) {
      const latest =
        !own && index === this.#rows.length - 1 && this.#rows.some(({ entry }) => isUserMessage(entry));
      (row.actions ??= new Actions(this.view, row.node)).show(subjects, latest);
    }
  }

  /** What a row's buttons would act on: a user's message, or the whole of the finished reply that the row ends. */
  #turnEndingAt(index: number): Entry[] {
    const rows = this.#rows;
    const { entry } = rows[index]!;
    if (isUserMessage(entry)) return [entry];
    const next = rows[index + 1];
    if (next ? !isUserMessage(next.entry) : !this.#idle) return [];
    let start = index;
    while (start > 0 && !isUserMessage(rows[start - 1]!.entry)) start--;
    return rows
      .slice(start, index + 1)
      .map((row) => row.entry)
      .filter(({ envelope }) => envelope.role === 'assistant');
  }
}
