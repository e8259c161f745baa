import type { RendererSlots } from '../../markdown/dom/renderer-slots.js';
import type { FeatureLoader } from '../shared/feature-loader.js';
import type { HostRenderersOptions } from './host-renderers.js';

const importHostRenderers = () => import('./host-renderers.js');

/** Tracks which code and link renderers a page has registered, and with the first one loads what mounts them. */
export class RendererLoader {
  /** The renderers that can be drawn with. It is another array only after they have changed. */
  registrations: readonly object[] = [];
  readonly #options: HostRenderersOptions & { features: FeatureLoader };
  readonly #onLoad: () => void;
  #module?: Awaited<ReturnType<typeof importHostRenderers>>;

  /** `onLoad` has to lead to a call of `refresh`. */
  constructor(options: HostRenderersOptions & { features: FeatureLoader }, onLoad: () => void) {
    this.#options = options;
    this.#onLoad = onLoad;
    this.refresh();
  }

  /** Call this when the registry has changed. Most changes concern tools, and must not redraw any text. */
  refresh(): void {
    const { conversation, features } = this.#options;
    const before = this.registrations;
    const now = conversation.scope.markdownRenderers();
    if (now.length === before.length && now.every((config, index) => config === before[index])) return;
    this.#module ??= features.get(importHostRenderers, this.#onLoad);
    if (this.#module) this.registrations = now;
  }

  /** The slots for one Markdown view, or `undefined` while no renderer has been needed. */
  createSlots(): RendererSlots | undefined {
    return this.#module?.createSlots(this.#options);
  }
}
