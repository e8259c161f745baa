// Mounts the page's message renderers. A chat loads this file when the first one is registered.
import { css } from 'lit';
import type { MessageRendererConfig } from '../../core/registry/types.js';
import type { Turn } from '../../core/view-model/types.js';
import type { Conversation } from '../../headless/conversation.js';
import { messageOf } from '../../protocol/problems.js';
import type { CardHosts } from '../cards/card-hosts.js';
import { SlottedRenderer } from '../cards/slotted-renderer.js';
import { create } from '../shared/dom.js';

type Position = MessageRendererConfig['position'];

export interface TurnRenderersOptions {
  conversation: Pick<Conversation, 'report'>;
  hosts: CardHosts;
}

/** The renderers at one position of one turn, in the order of registration. */
class RendererList {
  readonly node: HTMLElement;
  readonly #position: Position;
  readonly #options: TurnRenderersOptions;
  readonly #mounted = new Map<MessageRendererConfig, SlottedRenderer>();
  #turn?: Turn;

  constructor(position: Position, options: TurnRenderersOptions) {
    this.node = create('div', `rendered-${position}`);
    this.#position = position;
    this.#options = options;
  }

  get isEmpty(): boolean {
    return this.#mounted.size === 0;
  }

  /** `place` is called to put `node` in the page, before anything is mounted in it. */
  show(turn: Turn, registered: readonly MessageRendererConfig[], place: (node: HTMLElement) => void): void {
    const configs = registered.filter(
      ({ position, role }) => position === this.#position && (!role || role === turn.role),
    );
    const turnChanged = turn !== this.#turn;
    this.#turn = turn;
    this.#keepOnly(configs);
    if (configs.length && !this.node.parentNode) place(this.node);
    for (const [index, config] of configs.entries()) {
      const known = this.#mounted.get(config);
      const renderer = known ?? this.#mount(config);
      const slotAtIndex = this.node.children[index] ?? null;
      if (slotAtIndex !== renderer.slot) this.node.insertBefore(renderer.slot, slotAtIndex);
      if (turnChanged || !known)
        renderer.update(config.render, { property: 'turn', props: turn, input: turn });
    }
  }

  clear(): void {
    this.#keepOnly([]);
  }

  #keepOnly(configs: readonly MessageRendererConfig[]): void {
    for (const [config, renderer] of this.#mounted) {
      if (configs.includes(config)) continue;
      this.#mounted.delete(config);
      renderer.destroy();
    }
    if (!configs.length) this.node.remove();
  }

  #mount(config: MessageRendererConfig): SlottedRenderer {
    const { conversation, hosts } = this.#options;
    // A renderer is tried again with every delta, so only its first throw in a turn is reported.
    let isReported = false;
    const renderer = new SlottedRenderer(hosts, (error) => {
      if (isReported) return;
      isReported = true;
      const message = `A message renderer at "${this.#position}" failed: ${messageOf(error)}`;
      conversation.report('renderer-failed', message, error);
    });
    renderer.slot.className = '';
    this.#mounted.set(config, renderer);
    return renderer;
  }
}

/** What the page adds to one turn. */
export class TurnRenderers {
  readonly #turnNode: HTMLElement;
  readonly #lists: Record<Position, RendererList>;

  constructor(turnNode: HTMLElement, options: TurnRenderersOptions) {
    this.#turnNode = turnNode;
    this.#lists = {
      before: new RendererList('before', options),
      after: new RendererList('after', options),
      actions: new RendererList('actions', options),
    };
  }

  /** The node that has to stay ahead of the turn's parts, if there is one. */
  get leadingNode(): Node | undefined {
    const { before } = this.#lists;
    return before.isEmpty ? undefined : before.node;
  }

  /** `actionsNode` is the turn's row of buttons, while it has one. */
  show(turn: Turn, configs: readonly MessageRendererConfig[], actionsNode: HTMLElement | undefined): void {
    const { before, after, actions } = this.#lists;
    before.show(turn, configs, (node) => this.#turnNode.prepend(node));
    after.show(turn, configs, (node) => this.#turnNode.insertBefore(node, actionsNode ?? null));
    if (actionsNode) actions.show(turn, configs, (node) => actionsNode.append(node));
    else actions.clear();
  }

  destroy(): void {
    for (const list of Object.values(this.#lists)) list.clear();
  }
}

/** The renderers bring their own spacing, so one that draws nothing, or floats beside the turn, takes no room. */
export const styles = css`
  .rendered-before,
  .rendered-after {
    max-width: 100%;
  }
  .rendered-actions {
    display: flex;
    align-items: center;
    align-self: end;
    min-height: 1.95em;
  }
  .editing > .rendered-after {
    display: none;
  }
`;
