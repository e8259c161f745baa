import type { Render } from '../../core/registry/types.js';
import { create } from '../shared/dom.js';
import type { CardHosts } from './card-hosts.js';
import { Mount, type RendererData } from './mount.js';

/**
 * Shows one of the page's renderers inside the chat. The renderer draws in the light DOM, where the page's CSS
 * and context reach it, and appears wherever `slot` is put. Moving the slot keeps the renderer's nodes.
 */
export class SlottedRenderer {
  readonly slot = create('slot', 'hosted');
  readonly host: HTMLElement;
  readonly #hosts: CardHosts;
  readonly #mount: Mount;
  #failed = false;

  /** `onError` gets the first error after each `update`. The slot is hidden from then until the next `update`. */
  constructor(hosts: CardHosts, onError: (error: unknown) => void) {
    this.#hosts = hosts;
    this.host = hosts.add(this.slot);
    this.#mount = new Mount(this.host, (error) => {
      if (this.#failed) return;
      this.#failed = true;
      this.slot.hidden = true;
      onError(error);
    });
  }

  get failed(): boolean {
    return this.#failed;
  }

  /** Draws `data`. Without a renderer, it unmounts the previous one. */
  update(render: Render<never> | undefined, data: RendererData): void {
    this.#failed = false;
    if (render) this.#mount.update(render, data);
    else this.#mount.destroy();
    this.slot.toggleAttribute('hidden', this.#failed || !render);
  }

  destroy(): void {
    // The renderer is destroyed before its host is removed, so that it can still talk to its frames.
    this.#mount.destroy();
    this.#hosts.remove(this.host);
    this.slot.remove();
  }
}
