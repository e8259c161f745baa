import type { CodeBlock, Link, UnsafeLink } from '../parse/tree.js';
import { element, setChildren, type VirtualNode } from './patch.js';

/** How a view reaches the host's code and link renderers. Their content is shown through slots. */
export interface MarkdownRenderers {
  drawsCode(language: string): boolean;
  /** `isSafe` says whether the view would draw this link by itself. */
  drawsLink(href: string, isSafe: boolean): boolean;
  /** `onFailure` is called when the content has `failed`, which may be long after an update. */
  createCode(
    onFailure: () => void,
  ): RenderedContent<{ code: string; language: string; meta: string; streaming: boolean }>;
  createLink(
    isSafe: boolean,
    onFailure: () => void,
  ): RenderedContent<{ href: string; text: string; title?: string }>;
}

/** What a renderer draws for one code block or link. */
export interface RenderedContent<Props> {
  /** The name of the slot that the content is assigned to. */
  readonly slotName: string;
  /** The renderer threw, so nothing is assigned to the slot, and the built-in block or link has to stand in. */
  readonly failed: boolean;
  update(props: Props): void;
  destroy(): void;
}

/** The place of one code block or link that a host's renderer draws. */
class RendererSlot<Props extends object> {
  readonly #content: RenderedContent<Props>;
  #props?: Props;
  #builtIn: () => VirtualNode[] = () => [];
  #element?: HTMLElement;

  constructor(
    /** Places with the same key can take over each other's content. */
    readonly key: string,
    create: (onFailure: () => void) => RenderedContent<Props>,
  ) {
    this.#content = create(() => this.#drawFallback());
  }

  /** Notes what `update` will draw. */
  prepare(props: Props, builtIn: () => VirtualNode[]): void {
    this.#props = props;
    this.#builtIn = builtIn;
  }

  node(className: string): VirtualNode {
    return element('slot', { class: className, name: this.#content.slotName }, (slot) => {
      this.#element = slot;
    });
  }

  update(): void {
    this.#content.update(this.#props!);
    this.#drawFallback();
  }

  destroy(): void {
    this.#element = undefined;
    this.#content.destroy();
  }

  /** A slot shows its own children while nothing is assigned to it, as is the case after a failure. */
  #drawFallback(): void {
    if (this.#element) setChildren(this.#element, this.#content.failed ? this.#builtIn() : []);
  }
}

type AnySlot = RendererSlot<object>;

/**
 * The places in one text that the host's renderers draw. The markup around a place may be rebuilt while the
 * text streams, so a place is recognised by its language or address, and by its order among its like.
 */
export class RendererSlots {
  readonly #renderers: MarkdownRenderers;
  /** In the order of the text. */
  #slots: AnySlot[] = [];
  /** How many of them are in settled blocks. */
  #settledCount = 0;
  /** During a draw, the slots of the last draw that no place has taken yet, the first of each key last. */
  readonly #unclaimed = new Map<string, AnySlot[]>();
  /** During a draw, the slots that it has touched. */
  readonly #drawn = new Set<AnySlot>();

  constructor(renderers: MarkdownRenderers) {
    this.#renderers = renderers;
  }

  /** Starts a draw of the blocks after the settled ones, or with `restart` of all blocks. */
  begin(restart: boolean): void {
    if (restart) this.#settledCount = 0;
    for (const slot of this.#slots.splice(this.#settledCount).reverse()) {
      const sameKey = this.#unclaimed.get(slot.key) ?? [];
      sameKey.push(slot);
      this.#unclaimed.set(slot.key, sameKey);
    }
  }

  /** The nodes for a code block, or `undefined` if no renderer draws it. */
  code(block: CodeBlock, builtIn: () => VirtualNode[]): VirtualNode[] | undefined {
    const renderers = this.#renderers;
    const { wholeCode, language, meta, streaming } = block;
    if (!language) return undefined;
    const key = `code ${language}`;
    const props = { code: wholeCode, language, meta, streaming };

    // A later piece only adds to the code of the slot before it.
    if (block.piece > 0) {
      const slot = this.#slots.at(-1);
      if (slot?.key !== key) return undefined;
      this.#prepare(slot, props, builtIn);
      return [];
    }
    if (!renderers.drawsCode(language)) return undefined;
    const slot = this.#claim(key, (onFailure) => renderers.createCode(onFailure));
    this.#prepare(slot, props, builtIn);
    return [slot.node('rendered-code')];
  }

  /** The nodes for a link, or `undefined` if no renderer draws it. Half an address is not offered. */
  link(link: Link | UnsafeLink, builtIn: () => VirtualNode[]): VirtualNode[] | undefined {
    const renderers = this.#renderers;
    const { href, text, title } = link;
    const isSafe = link.type === 'link';
    if (isSafe && link.streaming) return undefined;
    if (!renderers.drawsLink(href, isSafe)) return undefined;
    const slot = this.#claim(`link ${href}`, (onFailure) => renderers.createLink(isSafe, onFailure));
    this.#prepare(slot, { href, text, title }, builtIn);
    return [slot.node('rendered-link')];
  }

  /** Says that the blocks which this draw has covered so far are settled. */
  settle(): void {
    this.#settledCount = this.#slots.length;
  }

  /** Ends a draw: destroys the content whose place is gone, and runs each renderer once. */
  finish(): void {
    if (!this.#unclaimed.size && !this.#drawn.size) return;
    const gone = [...this.#unclaimed.values()].flat();
    const drawn = [...this.#drawn];
    this.#unclaimed.clear();
    this.#drawn.clear();
    for (const slot of gone) slot.destroy();
    for (const slot of drawn) slot.update();
  }

  destroy(): void {
    this.#settledCount = 0;
    for (const slot of this.#slots.splice(0)) slot.destroy();
  }

  #claim<Props extends object>(
    key: string,
    create: (onFailure: () => void) => RenderedContent<Props>,
  ): AnySlot {
    const slot = this.#unclaimed.get(key)?.pop() ?? new RendererSlot<object>(key, create);
    this.#slots.push(slot);
    return slot;
  }

  #prepare(slot: AnySlot, props: object, builtIn: () => VirtualNode[]): void {
    slot.prepare(props, builtIn);
    this.#drawn.add(slot);
  }
}
