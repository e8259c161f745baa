import type { TurnPart } from '../../core/view-model/types.js';
import type { Settings } from '../settings.js';
import { create } from '../shared/dom.js';
import { CHUNK_SIZE, ChunkedList } from './chunked-list.js';
import type { PartPool, PartView } from './part-pool.js';

/** Shows a list of parts at the start of a container. Only the views of parts that changed are called. */
export class PartList {
  /** A child of the container that stays ahead of the parts. */
  leadingNode?: Node;
  readonly #container: HTMLElement;
  readonly #pool: PartPool;
  #parts: readonly TurnPart[] = [];
  #views: PartView[] = [];
  #settings?: Settings;
  /** Holds the parts after the first `CHUNK_SIZE`. Few lists are that long. */
  #overflow?: { node: HTMLElement; list: ChunkedList };

  constructor(container: HTMLElement, pool: PartPool) {
    this.#container = container;
    this.#pool = pool;
  }

  show(parts: readonly TurnPart[], settings: Settings): void {
    const before = this.#parts;
    const redrawAll = settings !== this.#settings;
    if (parts === before && !redrawAll) return;
    this.#parts = parts;
    this.#settings = settings;

    let kept = 0;
    while (isSamePart(before[kept], parts[kept])) kept++;
    // Nodes are placed before they are drawn, so that a renderer can measure or focus what it mounts.
    if (kept < before.length || kept < parts.length) this.#replaceFrom(kept, before.slice(kept));
    for (const [index, part] of parts.entries()) {
      if (redrawAll || part !== before[index]) this.#views[index]!.show(part, settings);
    }
  }

  destroy(): void {
    for (const { key } of this.#parts) this.#pool.release(key, this);
  }

  #replaceFrom(start: number, replaced: readonly TurnPart[]): void {
    const parts = this.#parts.slice(start);
    if (replaced.length) {
      const keys = new Set(parts.map(({ key }) => key));
      for (const { key } of replaced) {
        if (!keys.has(key)) this.#pool.release(key, this);
      }
    }
    this.#views.length = start;
    for (const part of parts) this.#views.push(this.#pool.acquire(part, this));
    this.#arrangeFrom(start);
  }

  #arrangeFrom(start: number): void {
    const views = this.#views;
    let previous = views[Math.min(start, CHUNK_SIZE) - 1]?.node;
    for (const { node } of views.slice(start, CHUNK_SIZE)) {
      this.#placeAfter(previous, node);
      previous = node;
    }
    if (views.length > CHUNK_SIZE) this.#overflow ??= createOverflow();
    if (!this.#overflow) return;
    this.#placeAfter(previous, this.#overflow.node);
    this.#overflow.list.arrange(views.slice(CHUNK_SIZE), Math.max(0, start - CHUNK_SIZE));
  }

  /** A node that is in the right place is not moved, since moving it would drop its focus. */
  #placeAfter(previous: Node | undefined, node: Node): void {
    const anchor = previous ?? this.leadingNode;
    const next = anchor ? anchor.nextSibling : this.#container.firstChild;
    if (node !== next) this.#container.insertBefore(node, next);
  }
}

/** Whether two parts are versions of one another, and so have the same view. */
function isSamePart(a: TurnPart | undefined, b: TurnPart | undefined): boolean {
  return !!a && !!b && a.key === b.key && a.type === b.type;
}

function createOverflow(): { node: HTMLElement; list: ChunkedList } {
  const node = create('div', '');
  return { node, list: new ChunkedList(node) };
}
