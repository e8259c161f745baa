import { render } from 'lit';
import { type TextEntry, textOf } from '../../core/thread/entries.js';
import { MarkdownView } from '../../markdown/markdown-view.js';
import { create, icon, icons } from '../shared/controls.js';
import { Row } from './row.js';

/** The agent's text as Markdown: a reply, or folded reasoning. System and developer messages stay empty. */
export class ReplyRow extends Row<TextEntry> {
  #markdown?: MarkdownView;
  #body?: HTMLElement;
  #summary?: HTMLElement;
  #note?: HTMLElement;
  #drawn = '';
  #pending = '';
  #streaming = false;
  /** Something other than appended text has changed. */
  #stale = true;

  override changed(delta?: string): void {
    if (delta === undefined) this.#stale = true;
    else this.#pending += delta;
    super.changed();
  }

  draw(): void {
    const { content, envelope } = this.entry;
    const delta = this.#pending;
    this.#pending = '';
    this.#drawn += delta;
    if (this.#markdown && !this.#stale && this.entry.streaming) {
      this.#streaming = true;
      return this.#markdown.append(delta);
    }
    const text = typeof content === 'string' ? content : textOf(content);
    if (this.#markdown || (/\S/.test(text) && /assistant|reasoning/.test(envelope.role)))
      this.#redraw(text, delta);
  }

  #redraw(text: string, delta: string): void {
    const { settings, labels } = this.view;
    const { streaming, cutOff } = this.entry;
    const current = this.#markdown?.options === settings && text === this.#drawn;
    const markdown = (this.#markdown ??= new MarkdownView(this.#build(), settings));
    if (current) {
      if (delta) markdown.append(delta);
      if (!streaming && (delta || this.#streaming)) markdown.end();
    } else {
      markdown.options = settings;
      markdown.replace(text, streaming);
    }
    this.#drawn = text;
    this.#streaming = streaming;
    this.#stale = false;

    if (this.#summary)
      render([streaming ? labels.thinking : labels.reasoning, icon(icons.chevron)], this.#summary);
    else this.#body!.ariaLabel = labels.assistant;
    if (cutOff && !this.#summary) {
      this.#body!.after((this.#note ??= create('small', 'cut-off')));
      this.#note.textContent = labels.cutOff;
    } else {
      this.#note?.remove();
    }
  }

  #build(): HTMLElement {
    const folded = this.entry.envelope.role === 'reasoning';
    const outer = create(folded ? 'details' : 'article', folded ? 'reasoning' : 'reply');
    outer.setAttribute('part', folded ? 'reasoning' : 'assistant-message');
    if (folded) this.#summary = create('summary', '', outer);
    this.node.prepend(outer);
    this.#body = folded ? create('div', '', outer) : outer;
    return this.#body;
  }
}
