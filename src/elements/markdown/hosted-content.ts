import type { Render } from '../../core/registry/types.js';
import type { RenderedContent } from '../../markdown/dom/renderer-slots.js';
import type { CardHosts } from '../cards/card-hosts.js';
import { Mount } from '../cards/mount.js';

interface HostedContentOptions<Props> {
  hosts: CardHosts;
  /** The tag of the element in the light DOM that the renderer draws in. */
  tag: 'div' | 'span';
  /** The property through which a custom element gets the props. */
  property: string;
  rendererOf(props: Props): Render<never> | undefined;
  onError(error: unknown, props: Props): void;
}

/**
 * One code block or link that a page's renderer draws, in the light DOM like a card. Markdown rebuilds its
 * slots as the text changes, so this holds only the slot's name.
 */
export class HostedContent<Props extends object> implements RenderedContent<Props> {
  readonly slotName: string;
  failed = false;
  readonly #options: HostedContentOptions<Props>;
  #latest?: { render: Render<never>; props: Props };
  #mounted?: { host: HTMLElement; mount: Mount };

  constructor(options: HostedContentOptions<Props>) {
    this.#options = options;
    this.slotName = options.hosts.newSlotName();
  }

  update(props: Props): void {
    const render = this.#options.rendererOf(props);
    if (!render || !this.#needsUpdate(render, props)) return;
    this.#latest = { render, props };
    this.failed = false;
    this.#mounted ??= this.#mount();
    const { mount } = this.#mounted;
    mount.update(render, { property: this.#options.property, props, input: props });
    // A renderer that failed while it was being mounted could not be destroyed until now.
    if (this.failed) mount.destroy();
  }

  destroy(): void {
    const mounted = this.#mounted;
    if (!mounted) return;
    this.#mounted = undefined;
    mounted.mount.destroy();
    this.#options.hosts.remove(mounted.host);
  }

  #needsUpdate(render: Render<never>, props: Props): boolean {
    const latest = this.#latest;
    if (latest?.render !== render) return true;
    // A renderer may well throw on half of its code. It gets its next try when the code is whole.
    if (this.failed && 'streaming' in props && props.streaming) return false;
    return (Object.keys(props) as (keyof Props)[]).some((name) => props[name] !== latest.props[name]);
  }

  #mount(): { host: HTMLElement; mount: Mount } {
    const { hosts, tag } = this.#options;
    const host = hosts.addForSlot(this.slotName, tag);
    return { host, mount: new Mount(host, (error) => this.#fail(error)) };
  }

  /** Removes the host, so that the slot shows its own children: the built-in block or link. */
  #fail(error: unknown): void {
    if (this.failed) return;
    this.failed = true;
    this.destroy();
    this.#options.onError(error, this.#latest!.props);
  }
}
