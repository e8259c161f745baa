import type { Entry } from '../../core/thread/entries.js';
import type { ChatView } from '../chat/chat-view.js';
import { create } from '../shared/controls.js';
import type { Drawable } from '../shared/painter.js';
import type { Actions } from './actions.js';

/** Draws one entry, and wakes for no other. A long thread has thousands, so it is plain elements and little else. */
export abstract class Row<E extends Entry = Entry> implements Drawable {
  readonly node = create('div', '');
  entry!: E;
  actions?: Actions;
  #unsubscribe?: () => void;

  constructor(protected readonly view: ChatView) {}

  /** Follows an entry. Another object may take an entry's place under the same key. */
  show(entry: E): void {
    if (entry === this.entry) return;
    this.#unsubscribe?.();
    this.entry = entry;
    this.#unsubscribe = entry.subscribe((delta) => this.changed(delta));
    this.changed();
  }

  /** Has the row drawn with the next paint. `delta` is appended text, if that is all that changed. */
  changed(_delta?: string): void {
    if (this.#unsubscribe) this.view.painter.schedule(this);
  }

  abstract draw(): void;

  destroy(): void {
    this.#unsubscribe?.();
    this.#unsubscribe = undefined;
    this.view.painter.cancel(this);
    this.node.remove();
  }
}
