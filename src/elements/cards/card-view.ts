import { nothing, render } from 'lit';
import type { Card } from '../../core/cards.js';
import type { CardPart } from '../../core/view-model/types.js';
import { nameOfCard } from '../../display/card-name.js';
import type { Conversation } from '../../headless/conversation.js';
import { messageOf } from '../../protocol/problems.js';
import type { Settings } from '../settings.js';
import { create } from '../shared/dom.js';
import type { FeatureLoader } from '../shared/feature-loader.js';
import type { CardHosts } from './card-hosts.js';
import { SlottedRenderer } from './slotted-renderer.js';
import { failedActivityCard, ToolCard } from './tool-card.js';

const importApprovals = () => import('../approvals/index.js');

export interface CardViewOptions {
  conversation: Pick<Conversation, 'cardOf' | 'report' | 'scope'>;
  hosts: CardHosts;
  features: FeatureLoader;
}

/** Draws a tool call, an activity or an interrupt with the page's renderer, or else with the built-in card. */
export class CardView {
  readonly node = create('div', '');
  readonly #options: CardViewOptions;
  #part!: CardPart;
  #settings!: Settings;
  #card?: Card;
  #renderer?: SlottedRenderer;
  #builtIn?: HTMLElement;
  #note?: HTMLElement;
  #toolCard?: ToolCard;

  constructor(options: CardViewOptions) {
    this.#options = options;
  }

  show(part: CardPart, settings: Settings): void {
    this.#part = part;
    this.#settings = settings;
    this.#updateRenderer();
    this.#drawBuiltIn();
    this.#drawNote();
  }

  /** Another renderer may now apply, although the part is the same. */
  registryChanged(): void {
    if (this.#options.conversation.cardOf(this.#part) !== this.#card) this.show(this.#part, this.#settings);
  }

  destroy(): void {
    this.#renderer?.destroy();
  }

  #updateRenderer(): void {
    const card = this.#options.conversation.cardOf(this.#part);
    if (!card || card === this.#card) return;
    this.#card = card;
    if (card.render) this.#renderer ??= this.#createRenderer();
    const { input } = card;
    this.#renderer?.update(
      card.render,
      card.drawsApproval ? { property: 'approval', props: input, input } : card,
    );
    // Only the first answer counts, so a card whose answer is held takes no more input.
    this.#renderer?.host.toggleAttribute('inert', 'answer' in card.props && !card.props.error);
  }

  #createRenderer(): SlottedRenderer {
    const renderer = new SlottedRenderer(this.#options.hosts, (error) => this.#rendererFailed(error));
    if (this.#part.type === 'toolCall') renderer.host.dataset.toolCallId = this.#part.toolCallId;
    this.node.append(renderer.slot);
    return renderer;
  }

  #rendererFailed(error: unknown): void {
    this.#drawBuiltIn();
    if (this.#card?.mayThrow) return;
    const message = `The renderer of "${nameOfCard(this.#part)}" failed: ${messageOf(error)}`;
    this.#options.conversation.report('renderer-failed', message, error);
  }

  #drawBuiltIn(): void {
    const isNeeded = !this.#card?.render || this.#renderer?.failed;
    if (isNeeded) this.#builtIn ??= create('div', '', this.node);
    if (this.#builtIn) render(isNeeded ? this.#builtInCard() : nothing, this.#builtIn);
  }

  #builtInCard(): unknown {
    const part = this.#part;
    const { labels } = this.#settings;
    switch (part.type) {
      case 'toolCall':
        if (part.approval) return this.#approvals()?.approvalCard(part, part.approval, labels);
        this.#toolCard ??= new ToolCard(this.#options.features, () => this.#drawBuiltIn());
        return this.#toolCard.render(part, this.#settings);
      case 'activity':
        // An activity without a renderer is not shown at all.
        return this.#renderer?.failed ? failedActivityCard(part) : nothing;
      case 'interrupt':
        return this.#approvals()?.interruptCard(part, labels);
    }
  }

  #drawNote(): void {
    const part = this.#part;
    if (part.type !== 'toolCall') return;
    if (part.granted || part.answer !== undefined) this.#note ??= create('div', '');
    if (!this.#note) return;
    if (this.node.lastChild !== this.#note) this.node.append(this.#note);
    render(this.#approvals()?.callNote(part, this.#settings.labels), this.#note);
  }

  #approvals(): Awaited<ReturnType<typeof importApprovals>> | undefined {
    return this.#options.features.get(importApprovals, () => {
      this.#drawBuiltIn();
      this.#drawNote();
    });
  }
}
