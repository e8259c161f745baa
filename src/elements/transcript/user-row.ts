import { render } from 'lit';
import { type TextEntry, textOf } from '../../core/thread/entries.js';
import { create } from '../shared/controls.js';
import { Row } from './row.js';

/** A user's message: text as it was typed, under its attachments. */
export class UserRow extends Row<TextEntry> {
  readonly #bubble = create('article', 'bubble', this.node);
  #files?: HTMLElement;

  draw(): void {
    const { view, node } = this;
    const { content } = this.entry;
    const bubble = this.#bubble;
    const text = typeof content === 'string' ? content : textOf(content);
    if (!node.className) {
      node.className = 'user';
      bubble.dir = 'auto';
      bubble.setAttribute('part', 'user-message');
    }
    bubble.ariaLabel = view.labels.user;
    if (bubble.textContent !== text) bubble.textContent = text;

    const files = typeof content === 'string' ? [] : content.filter((part) => part.type !== 'text');
    if (!files.length && !this.#files) return;
    const part = view.parts.get('attachments', () => this.changed());
    this.#files ??= node.insertBefore(create('div', ''), bubble);
    render(part?.renderFiles(files, view), this.#files);
  }
}
