import { create } from '../shared/dom.js';

/** How many parts a chunk holds before the next one is started. */
export const CHUNK_SIZE = 50;

interface Item {
  readonly node: Element;
  /** How many parts the item holds, 1 if absent. */
  readonly size?: number;
}

/**
 * Keeps items in chunks, which the browser skips while they are out of sight (`content-visibility`).
 * Unlike a virtual list, this leaves every item to find-in-page and screen readers, and every card its state.
 */
export class ChunkedList {
  readonly #container: Element;
  readonly #observer?: IntersectionObserver;

  /** `observer` is made to watch every chunk. */
  constructor(container: Element, observer?: IntersectionObserver) {
    this.#container = container;
    this.#observer = observer;
  }

  /**
   * Puts `items` in order. Those before `start` must be in place already, and the nodes of removed items gone.
   * A node that is in the right place is not moved, since moving it would drop its focus.
   */
  arrange(items: readonly Item[], start: number): void {
    this.#removeEmptyChunks();
    let previous = items[start - 1]?.node;
    let filled = sizeOfChunkUpTo(items, start - 1);
    for (const { node, size = 1 } of items.slice(start)) {
      this.#place(node, previous, filled >= CHUNK_SIZE);
      filled = node.previousSibling ? filled + size : size;
      previous = node;
    }
    this.#removeEmptyChunks();
  }

  #place(node: Element, previous: Element | undefined, isChunkFull: boolean): void {
    const chunk = previous?.parentElement;
    const nextChunk = chunk ? chunk.nextElementSibling : this.#container.firstElementChild;
    const nextInChunk = previous?.nextElementSibling;
    if (node === (nextInChunk ?? nextChunk?.firstElementChild)) return;
    if (previous && (nextInChunk || !isChunkFull)) {
      previous.after(node);
      return;
    }
    const newChunk = this.#container.insertBefore(create('div', 'chunk'), nextChunk);
    newChunk.append(node);
    this.#observer?.observe(newChunk);
  }

  #removeEmptyChunks(): void {
    for (const chunk of [...this.#container.children]) {
      if (chunk.firstChild) continue;
      this.#observer?.unobserve(chunk);
      chunk.remove();
    }
  }
}

/** The total size of the item at `index`, and of those before it in its chunk. */
function sizeOfChunkUpTo(items: readonly Item[], index: number): number {
  let total = 0;
  for (let i = index; i >= 0; i--) {
    const { node, size = 1 } = items[i]!;
    total += size;
    if (!node.previousSibling) break;
  }
  return total;
}
