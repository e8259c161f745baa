import type { TurnPlace } from '../../core/view-model/view-model.js';
import { ChunkedList } from './chunked-list.js';
import { TurnView, type TurnViewOptions } from './turn-view.js';

/** A thread opens at its end, so this many of its last turns count as near the viewport without being observed. */
const NEWEST_TURNS = 16;

/** Keeps one view for each turn, by id and in order, and tells each view when it comes near the viewport. */
export class TurnList {
  readonly #viewOptions: TurnViewOptions;
  readonly #onNear: (view: TurnView) => void;
  readonly #views: TurnView[] = [];
  readonly #viewsById = new Map<string, TurnView>();
  readonly #chunks: ChunkedList;
  readonly #observer: IntersectionObserver;
  readonly #nearChunks = new WeakSet<Element>();

  /** `onNear` is called for each view that the reader scrolls towards. */
  constructor(
    container: HTMLElement,
    scrollArea: HTMLElement,
    viewOptions: TurnViewOptions,
    onNear: (view: TurnView) => void,
  ) {
    this.#onNear = onNear;
    this.#viewOptions = viewOptions;
    this.#observer = new IntersectionObserver((entries) => this.#onIntersection(entries), {
      root: scrollArea,
      rootMargin: '100%',
    });
    this.#chunks = new ChunkedList(container, this.#observer);
  }

  get views(): readonly TurnView[] {
    return this.#views;
  }

  viewOf(turnId: string): TurnView | undefined {
    return this.#viewsById.get(turnId);
  }

  /** The element of the first turn that reaches into the scroll area. */
  firstVisibleNode(): Element | undefined {
    const { top } = (this.#observer.root as Element).getBoundingClientRect();
    const isVisible = (node: Element): boolean => node.getBoundingClientRect().bottom > top;
    // Chunks are measured first, because measuring a turn would lay out a chunk that the browser has skipped.
    const chunk = [...new Set(this.#views.map(({ node }) => node.parentElement!))].find(isVisible);
    return chunk && [...chunk.children].find(isVisible);
  }

  /**
   * Creates, moves and destroys views until `views[i]` is the view of `turns[i]`. It does not draw them.
   * Returns how many views at the start were in place already.
   */
  reconcile(turns: readonly TurnPlace[]): number {
    const views = this.#views;
    let kept = 0;
    while (views[kept]?.matches(turns[kept])) kept++;
    if (kept === views.length && kept === turns.length) return kept;

    const unused = new Set(views.splice(kept));
    for (const turn of turns.slice(kept)) {
      const known = this.#viewsById.get(turn.id);
      const view = known?.matches(turn) ? known : new TurnView(turn, this.#viewOptions);
      unused.delete(view);
      this.#viewsById.set(turn.id, view);
      views.push(view);
    }
    for (const view of unused) this.#destroy(view);
    this.#chunks.arrange(views, kept);

    for (let index = kept; index < views.length; index++) {
      const view = views[index]!;
      const chunk = view.node.parentElement!;
      const isOnlyChunk = !chunk.previousSibling && !chunk.nextSibling;
      const isNewest = index >= views.length - NEWEST_TURNS;
      if (isOnlyChunk || isNewest || this.#nearChunks.has(chunk)) view.cameNearViewport();
    }
    return kept;
  }

  #destroy(view: TurnView): void {
    if (this.#viewsById.get(view.id) === view) this.#viewsById.delete(view.id);
    view.destroy();
  }

  #onIntersection(entries: IntersectionObserverEntry[]): void {
    for (const { target: chunk, isIntersecting } of entries) {
      if (!isIntersecting) continue;
      this.#observer.unobserve(chunk);
      this.#nearChunks.add(chunk);
      for (const view of this.#views) {
        if (view.node.parentNode !== chunk) continue;
        view.cameNearViewport();
        this.#onNear(view);
      }
    }
  }
}
