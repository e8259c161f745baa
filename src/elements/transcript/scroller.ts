/** How far from the end still counts as the end. Zoom makes scroll positions fractional. */
const TOLERANCE_PX = 4;

const distanceToEnd = (area: HTMLElement): number => area.scrollHeight - area.scrollTop - area.clientHeight;
const isAtEnd = (area: HTMLElement): boolean => distanceToEnd(area) <= TOLERANCE_PX;

const scrollsUp = ({ key, shiftKey }: KeyboardEvent): boolean =>
  ['ArrowUp', 'PageUp', 'Home'].includes(key) || (key === ' ' && shiftKey);

/** Whether an element of an event's path is the heading of something folded, in the chat or in a page's card. */
const isFolded = (target: EventTarget): boolean =>
  target instanceof Element && target.matches('details:not([open]) > summary, [aria-expanded=false]');

/** An element that is to stay at this distance from the top of the scroll area. */
interface Anchor {
  node: Element;
  top: number;
}

/** Keeps the end of a growing transcript in view, until the reader scrolls up. */
export class Scroller {
  readonly #onChange: () => void;
  #area?: HTMLElement;
  #observer?: ResizeObserver;
  #isFollowing = true;
  #hasMoreBelow = false;
  #lastScrollTop = 0;
  #anchor?: Anchor;

  /** `onChange` is called when `hasMoreBelow` changes. */
  constructor(onChange: () => void) {
    this.#onChange = onChange;
  }

  /** The reader has scrolled up, and the end is out of view. */
  get hasMoreBelow(): boolean {
    return this.#hasMoreBelow;
  }

  get isFollowing(): boolean {
    return this.#isFollowing;
  }

  /** Starts watching the area. Moving an element resets its scroll position, so that is restored. */
  connect(area: HTMLElement): void {
    if (!this.#area) this.#listen(area);
    this.#area = area;
    if (!this.#isFollowing) area.scrollTop = this.#lastScrollTop;
    this.#observe(area);
  }

  disconnect(): void {
    this.#observer?.disconnect();
  }

  /** Scrolls to the end with the next layout, and stays there. */
  follow(): void {
    this.#lastScrollTop = 0;
    this.#anchor = undefined;
    this.#setFollowing(true);
    if (!this.#area?.isConnected) return;
    // Observing again makes the observer report after the next layout, without forcing one now.
    this.disconnect();
    this.connect(this.#area);
  }

  /** Makes up for content that has moved by `distance` under the reader, who then stays there. */
  compensate(distance: number): void {
    const area = this.#area!;
    this.#anchor = undefined;
    area.scrollTop += distance;
    this.#lastScrollTop = area.scrollTop;
    this.#setFollowing(isAtEnd(area));
  }

  /** Notes where an element is now, for `hold`. */
  anchorOn(node: Element): Anchor {
    return { node, top: node.getBoundingClientRect().top - this.#area!.getBoundingClientRect().top };
  }

  /**
   * Puts an element back in its place, and keeps it there until the reader scrolls. What was added above it gets
   * its real height only over the next frames, and Firefox does not make up for that after a scroll by script.
   */
  hold(anchor: Anchor): void {
    if (!anchor.node.isConnected) return;
    this.compensate(this.#driftOf(anchor));
    this.#anchor = anchor;
  }

  #driftOf({ node, top }: Anchor): number {
    return this.anchorOn(node).top - top;
  }

  #listen(area: HTMLElement): void {
    // A gesture comes before the scrolling that it causes, which the next delta would otherwise undo.
    const stopFollowingIf = (isUpwards: boolean): void => {
      if (isUpwards && area.scrollTop > 0) this.#setFollowing(false);
    };
    let touchStartY = 0;
    const onTouchStart = ({ touches }: TouchEvent): void => {
      touchStartY = touches[0]!.clientY;
    };
    const onTouchMove = ({ touches }: TouchEvent): void =>
      stopFollowingIf(touches[0]!.clientY > touchStartY + TOLERANCE_PX);
    const passive = { passive: true };
    area.addEventListener('wheel', (event) => stopFollowingIf(event.deltaY < 0 && !event.ctrlKey), passive);
    area.addEventListener('touchstart', onTouchStart, passive);
    area.addEventListener('touchmove', onTouchMove, passive);
    area.addEventListener('keydown', (event) => stopFollowingIf(event.target === area && scrollsUp(event)));
    // What a person unfolds stays where they clicked. The listener captures, to see it while it is still folded.
    const onClick = (event: Event): void => {
      if (event.composedPath().some(isFolded)) this.#setFollowing(false);
      requestAnimationFrame(() => {
        if (!this.#isFollowing && isAtEnd(area)) this.#setFollowing(true);
      });
    };
    area.addEventListener('click', onClick, { capture: true });
    area.addEventListener('scroll', () => this.#onScroll(area));
  }

  #onScroll(area: HTMLElement): void {
    const distance = area.scrollTop - this.#lastScrollTop;
    this.#lastScrollTop = area.scrollTop;
    if (distance && this.#anchor && Math.abs(this.#driftOf(this.#anchor)) > 1) this.#anchor = undefined;
    const atEnd = isAtEnd(area);
    if (atEnd && distance > 0) this.#setFollowing(true);
    if (!atEnd && distance < 0) this.#setFollowing(false);
    this.#setMoreBelow(!atEnd && !this.#isFollowing);
  }

  #onResize(area: HTMLElement): void {
    if (!area.clientHeight) return;
    const scrollTopBefore = area.scrollTop;
    if (this.#anchor && !this.#isFollowing) this.hold(this.#anchor);
    if (area.scrollHeight <= area.clientHeight) this.#setFollowing(true);
    if (this.#isFollowing) this.#stopAtEditor(area);
    // A greeting that is taller than the chat is read from its top.
    if (this.#isFollowing && !area.hasAttribute('data-empty')) {
      area.scrollTop = area.scrollHeight;
      this.#lastScrollTop = area.scrollTop;
    }
    this.#setMoreBelow(!this.#isFollowing && !isAtEnd(area));
    if (Math.abs(area.scrollTop - scrollTopBefore) > area.clientHeight) this.#observeFromNextFrame(area);
  }

  /** Stops following before a growing reply pushes the message that is being edited out of view. */
  #stopAtEditor(area: HTMLElement): void {
    const editor = (area.getRootNode() as ShadowRoot).activeElement?.closest('.editor');
    if (!editor) return;
    const { top } = this.anchorOn(editor);
    const isInView = top + editor.clientHeight > 0;
    const room = Math.max(0, top);
    if (isInView && room < distanceToEnd(area)) this.compensate(room);
  }

  /**
   * A jump brings skipped chunks into view, which changes the height again within this frame. Firefox would report
   * that to the page as an error in a ResizeObserver loop.
   */
  #observeFromNextFrame(area: HTMLElement): void {
    this.disconnect();
    requestAnimationFrame(() => {
      if (area.isConnected) this.#observe(area);
    });
  }

  #observe(area: HTMLElement): void {
    this.#observer ??= new ResizeObserver(() => this.#onResize(area));
    this.#observer.observe(area);
    this.#observer.observe(area.firstElementChild!);
  }

  #setFollowing(isFollowing: boolean): void {
    this.#isFollowing = isFollowing;
    this.#area?.classList.toggle('reading', !isFollowing);
  }

  #setMoreBelow(hasMoreBelow: boolean): void {
    if (hasMoreBelow === this.#hasMoreBelow) return;
    this.#hasMoreBelow = hasMoreBelow;
    this.#onChange();
  }
}
