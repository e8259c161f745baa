import type { Turn } from '../../core/view-model/types.js';
import type { TurnPlace } from '../../core/view-model/view-model.js';
import { hasButtons, hasSwitcher } from '../../display/turn-buttons.js';
import type { Settings } from '../settings.js';
import { create } from '../shared/dom.js';
import type { FeatureLoader } from '../shared/feature-loader.js';
import { Actions, type TurnCommands } from './actions.js';
import type { MessageRenderers } from './message-renderer-loader.js';
import type { TurnRenderers } from './message-renderers.js';
import { PartList } from './part-list.js';
import type { PartPool } from './part-pool.js';
import { SourceList } from './source-list.js';
import { UserMessage } from './user-message.js';

export interface TurnViewOptions {
  pool: PartPool;
  features: FeatureLoader;
  commands: TurnCommands;
}

interface TurnProps {
  turn: Turn;
  settings: Settings;
  renderers: MessageRenderers | undefined;
  /** The agent has nothing more to add to the turn, and waits for no answer in it. */
  isFinished: boolean;
  canRegenerate: boolean;
}

/**
 * Draws one turn, with its buttons. A long thread has thousands of these, so it uses plain elements, and until it is
 * first shown it only holds the turn's place.
 */
export class TurnView {
  readonly node: HTMLElement;
  readonly #commands: TurnCommands;
  readonly #features: FeatureLoader;
  readonly #pool: PartPool;
  readonly #place: TurnPlace;
  #content?: UserMessage | PartList;
  #props?: TurnProps;
  #sources?: SourceList;
  #actions?: Actions;
  #renderers?: TurnRenderers;
  #isNearViewport = false;

  constructor(place: TurnPlace, { pool, features, commands }: TurnViewOptions) {
    this.#place = place;
    this.#pool = pool;
    this.#commands = commands;
    this.#features = features;
    this.node = create('div', 'placeholder');
  }

  get id(): string {
    return this.#place.id;
  }

  get isNearViewport(): boolean {
    return this.#isNearViewport;
  }

  /** How much of a chunk the turn fills. */
  get size(): number {
    return this.#place.entries.length;
  }

  /** Whether `place` is that of the turn which this view draws. */
  matches(place: TurnPlace | undefined): boolean {
    return place?.id === this.#place.id && place.role === this.#place.role;
  }

  show(props: TurnProps): void {
    const { turn, settings, isFinished, canRegenerate } = props;
    const before = this.#props;
    this.#props = props;
    const contentChanged = turn !== before?.turn || settings !== before.settings;
    if (contentChanged) this.#drawContent(props);
    if (contentChanged || isFinished !== before.isFinished || canRegenerate !== before.canRegenerate) {
      this.#drawActions(props);
    }
    this.#drawRenderers(props);
  }

  /** Creates what only a reader needs. Most turns of a long thread never come near the viewport. */
  cameNearViewport(): void {
    if (this.#isNearViewport) return;
    this.#isNearViewport = true;
    if (!this.#props) return;
    this.#drawActions(this.#props);
    this.#drawRenderers(this.#props);
  }

  destroy(): void {
    this.#renderers?.destroy();
    if (this.#content instanceof PartList) this.#content.destroy();
    this.node.remove();
  }

  #createContent({ role }: Turn): UserMessage | PartList {
    this.node.className = role;
    this.node.setAttribute('part', `${role}-turn`);
    return role === 'user' ? new UserMessage(this.node, this.#features) : new PartList(this.node, this.#pool);
  }

  #drawContent({ turn, settings }: TurnProps): void {
    this.#content ??= this.#createContent(turn);
    if (this.#content instanceof PartList) this.#content.show(turn.parts, settings);
    else this.#content.show(turn, settings);
    if (turn.sources.length) this.#sources ??= this.#createSources();
    this.#sources?.show(turn.sources, settings.labels);
  }

  /** Parts are placed at the start of the turn, so the list stays below them, and above the rest. */
  #createSources(): SourceList {
    const sources = new SourceList(this.#features);
    const next = this.node.querySelector(':scope > :is(.rendered-after, .actions)');
    this.node.insertBefore(sources.node, next);
    return sources;
  }

  #drawRenderers({ turn, renderers }: TurnProps): void {
    if (!renderers || !this.#isNearViewport) return;
    this.#renderers ??= renderers.createFor(this.node);
    this.#renderers.show(turn, renderers.configs, this.#actions?.node);
    if (this.#content instanceof PartList) this.#content.leadingNode = this.#renderers.leadingNode;
  }

  #drawActions(props: TurnProps): void {
    const { turn, isFinished } = props;
    const hasActions = hasButtons(turn, isFinished) || hasSwitcher(turn);
    if (turn.role === 'assistant') this.node.classList.toggle('has-actions', hasActions);
    if (hasActions && this.#isNearViewport) {
      this.#actions ??= new Actions(this.node, this.#commands, this.#features);
      this.#actions.show(props);
    } else {
      this.#actions?.node.remove();
      this.#actions = undefined;
    }
  }
}
