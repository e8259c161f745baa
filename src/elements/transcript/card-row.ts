import { nothing, render } from 'lit';
import type { Card, CardEntry } from '../../core/cards.js';
import { messageOf } from '../../protocol/problems.js';
import { Mount } from '../cards/mount.js';
import type { ChatView } from '../chat/chat-view.js';
import { create } from '../shared/controls.js';
import type { CardHosts } from '../cards/card-hosts.js';
import { Row } from './row.js';

const nameOf = (entry: CardEntry): string =>
  entry.kind === 'call'
    ? entry.name
    : entry.kind === 'activity'
      ? entry.activityType
      : entry.interrupt.reason;

/** A tool call, an activity or an interrupt: the host's card through a slot, or else the built-in one. */
export class CardRow extends Row<CardEntry> {
  #card?: Card;
  #mount?: Mount;
  #slot?: HTMLSlotElement;
  #builtIn?: HTMLElement;
  #failed = false;

  constructor(
    view: ChatView,
    private readonly hosts: CardHosts,
  ) {
    super(view);
  }

  draw(): void {
    const card = this.view.conversation.card(this.entry);
    if (card !== this.#card) {
      this.#card = card;
      this.#failed = false;
      if (card.render) (this.#mount ??= this.#newMount()).update(card, card.render);
      else this.#mount?.destroy();
    }
    const standIn = this.#failed || !card.render;
    if (this.#slot && this.#slot.hidden !== standIn) this.#slot.hidden = standIn;
    if (standIn) this.#builtIn ??= this.node.insertBefore(create('div', ''), this.node.firstChild);
    if (this.#builtIn) render(standIn ? this.#renderBuiltIn(card) : nothing, this.#builtIn);
  }

  /** The renderer goes first, while its frames are still alive. */
  override destroy(): void {
    this.#mount?.destroy();
    if (this.#mount) this.hosts.remove(this.#mount.host);
    super.destroy();
  }

  #newMount(): Mount {
    const { entry, node } = this;
    this.#slot = create('slot', 'hosted');
    const host = this.hosts.add(this.#slot);
    node.prepend(this.#slot);
    if (entry.kind === 'call') host.dataset.toolCallId = entry.id;
    return new Mount(host, (error) => this.#fail(error));
  }

  #fail(error: unknown): void {
    if (this.#failed) return;
    this.#failed = true;
    this.changed();
    if (this.#card?.mayThrow) return;
    const message = `The renderer of "${nameOf(this.entry)}" failed: ${messageOf(error)}`;
    this.view.conversation.report('renderer-failed', message, error);
  }

  #renderBuiltIn(card: Card): unknown {
    const { entry } = this;
    const { parts, labels } = this.view;
    const arrived = (): void => this.changed();
    if (entry.kind === 'call' && card.property === 'toolCall')
      return parts.get('toolCard', arrived)?.toolCard(entry, card.props, labels);
    if (entry.kind === 'interrupt' && card.property === 'interrupt')
      return parts.get('interrupt', arrived)?.interruptCard(entry, card.props, labels);
    return entry.kind === 'activity' && this.#failed
      ? parts.get('toolCard', arrived)?.activityCard(entry)
      : nothing;
  }
}
