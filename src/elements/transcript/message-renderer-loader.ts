import type { MessageRendererConfig } from '../../core/registry/types.js';
import type { Conversation } from '../../headless/conversation.js';
import type { FeatureLoader } from '../shared/feature-loader.js';
import type { TurnRenderers, TurnRenderersOptions } from './message-renderers.js';

const importMessageRenderers = () => import('./message-renderers.js');

/** The message renderers that can be drawn with. It is another object only after they have changed. */
export interface MessageRenderers {
  configs: readonly MessageRendererConfig[];
  createFor(turnNode: HTMLElement): TurnRenderers;
}

interface LoaderOptions extends TurnRenderersOptions {
  conversation: Pick<Conversation, 'report' | 'scope'>;
  features: FeatureLoader;
}

/** Tracks which message renderers a page has registered, and with the first one loads what mounts them. */
export class MessageRendererLoader {
  readonly #options: LoaderOptions;
  readonly #onLoad: () => void;
  #renderers?: MessageRenderers;

  /** `onLoad` has to lead to a call of `refresh`. */
  constructor(options: LoaderOptions, onLoad: () => void) {
    this.#options = options;
    this.#onLoad = onLoad;
  }

  /** It is `undefined` until a renderer has been registered and the code has loaded. */
  get renderers(): MessageRenderers | undefined {
    return this.#renderers;
  }

  refresh(): void {
    const options = this.#options;
    const before = this.#renderers?.configs ?? [];
    const configs = options.conversation.scope.visible('message');
    if (configs.length === before.length && configs.every((config, index) => config === before[index]))
      return;
    const feature = options.features.get(importMessageRenderers, this.#onLoad);
    if (!feature) return;
    this.#renderers = { configs, createFor: (turnNode) => new feature.TurnRenderers(turnNode, options) };
  }
}
