import { create } from '../shared/controls.js';

const ROWS_PER_CHUNK = 50;

/**
 * Keeps rows in groups that the browser skips while they are out of sight. Unlike a virtual list, that leaves
 * every row to find-in-page and to screen readers, and every card its state.
 */
export class Chunks {
  readonly #seen = new WeakSet<Element>();
  readonly #observer: IntersectionObserver;

  /** `revealed` is called when a chunk comes near the viewport for the first time. */
  constructor(
    private readonly container: HTMLElement,
    revealed: (chunk: Element) => void,
  ) {
    const notice = (sightings: IntersectionObserverEntry[]): void => {
      for (const { target, isIntersecting } of sightings) {
        if (!isIntersecting) continue;
        this.#observer.unobserve(target);
        this.#seen.add(target);
        revealed(target);
      }
    };
    this.#observer = new IntersectionObserver(notice, {
      root: container.closest('.scroller'),
      rootMargin: '100%',
    });
  }

  /** Whether a reader may be about to see this row. */
  isNear(row: Element): boolean {
    const chunk = row.parentElement!;
    return this.#seen.has(chunk) || !chunk.nextSibling;
  }

  /** Makes `row` follow `previous`, or come first. A row that already does is not touched. */
  place(row: Element, previous: Element | undefined): void {
    const chunk = previous?.parentElement;
    const nextChunk = chunk ? chunk.nextElementSibling : this.container.firstElementChild;
    const sibling = previous?.nextElementSibling;
    if (row === (sibling ?? nextChunk?.firstElementChild)) return;
    if (chunk && (sibling || chunk.childElementCount < ROWS_PER_CHUNK)) return previous.after(row);
    const added = this.container.insertBefore(create('div', 'chunk'), nextChunk);
    added.append(row);
    this.#observer.observe(added);
  }

  dropEmpty(): void {
    for (const chunk of [...this.container.children]) {
      if (chunk.firstChild) continue;
      this.#observer.unobserve(chunk);
      chunk.remove();
    }
  }
}
