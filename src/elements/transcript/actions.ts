import { html, nothing, render } from 'lit';
import { type Entry, isUserMessage, textOf } from '../../core/thread/entries.js';
import { fire } from '../events.js';
import type { ChatView } from '../chat/chat-view.js';
import { create, iconButton, icons } from '../shared/controls.js';

const COPIED_MS = 1500;

type Rating = 'up' | 'down';

/** Kept with the message, because its buttons come and go. */
const ratings = new WeakMap<Entry, Rating>();

const textOfAll = (entries: Entry[]): string =>
  entries
    .map((entry) => (entry.kind === 'text' ? textOf(entry.content) : ''))
    .filter(Boolean)
    .join('\n\n');

/** The buttons under a user's message, or under the end of a whole reply. */
export class Actions {
  readonly node: HTMLElement;
  #entries: Entry[] = [];
  #latest = false;
  #copied = false;

  constructor(
    private readonly view: ChatView,
    private readonly row: HTMLElement,
  ) {
    this.node = create('div', 'actions', row);
    this.node.setAttribute('part', 'actions');
  }

  /** Only the latest reply can be regenerated: doing that to another would silently drop all that follows. */
  show(entries: Entry[], latest: boolean): void {
    this.#entries = entries;
    this.#latest = latest;
    this.#draw();
  }

  #draw(): void {
    const { labels, settings } = this.view;
    const entries = this.#entries;
    const texts = entries.filter((entry) => entry.kind === 'text' && entry.content);
    const subject = texts.at(-1) ?? entries.at(-1)!;
    const own = isUserMessage(subject);
    const thumb = (value: Rating, label: string): unknown =>
      iconButton(icons.thumb, label, () => this.#rate(subject, value), {
        class: value,
        pressed: ratings.get(subject) === value,
      });
    const [copyIcon, copyLabel] = this.#copied ? [icons.check, labels.copied] : [icons.copy, labels.copy];
    render(
      html`${texts.length ? iconButton(copyIcon, copyLabel, () => this.#copy()) : nothing}
      ${own ? iconButton(icons.edit, labels.edit, () => this.#edit(subject)) : nothing}
      ${!own && settings.feedback ? [thumb('up', labels.thumbsUp), thumb('down', labels.thumbsDown)] : nothing}
      ${this.#latest ? iconButton(icons.regenerate, labels.regenerate, () => this.#regenerate(subject)) : nothing}`,
      this.node,
    );
  }

  async #copy(): Promise<void> {
    const { view } = this;
    try {
      await navigator.clipboard.writeText(textOfAll(this.#entries));
    } catch {
      return view.notices.say(view.labels.copyFailed);
    }
    view.announce(view.labels.copied);
    this.#setCopied(true);
    setTimeout(() => this.#setCopied(false), COPIED_MS);
  }

  #setCopied(copied: boolean): void {
    this.#copied = copied;
    this.#draw();
  }

  async #edit(entry: Entry): Promise<void> {
    const part = await this.view.parts.load('editor');
    if (isUserMessage(entry)) part?.edit(entry, this.row, this.view);
  }

  #regenerate(entry: Entry): void {
    this.view.scroller.follow();
    void this.view.conversation.regenerate(entry.key);
  }

  #rate(entry: Entry, rating: Rating): void {
    const value = ratings.get(entry) === rating ? null : rating;
    if (value) ratings.set(entry, value);
    else ratings.delete(entry);
    this.#draw();
    fire(this.view.chat, 'copilot-feedback', { messageId: entry.envelope.id, value });
  }
}
