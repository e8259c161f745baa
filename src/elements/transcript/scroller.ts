/** Zoom makes scroll positions fractional. */
const SLACK_PX = 4;

/** Keeps the end of a growing transcript in view, until the reader makes any move upwards. */
export class Scroller {
  /** The reader has left the end, and there is more below. */
  away = false;

  #area?: HTMLElement;
  #observer?: ResizeObserver;
  #following = true;
  #top = 0;
  #touchY = 0;

  constructor(private readonly changed: () => void) {}

  /** Starts watching. An element that was moved has lost its scroll position, and gets it back. */
  connect(area: HTMLElement): void {
    if (!this.#area) this.#listen((this.#area = area));
    if (!this.#following) area.scrollTop = this.#top;
    this.#observer ??= new ResizeObserver(() => this.#settle());
    this.#observer.observe(area);
    this.#observer.observe(area.firstElementChild!);
  }

  disconnect(): void {
    this.#observer?.disconnect();
  }

  /** Goes to the end, with the next layout, and stays there. */
  follow(): void {
    this.#top = 0;
    this.#setFollowing(true);
    if (!this.#area?.isConnected) return;
    this.disconnect();
    this.connect(this.#area);
  }

  #listen(area: HTMLElement): void {
    // A gesture comes before the scrolling that it causes, which the next delta would otherwise undo.
    const leaveIf = (upwards: boolean): void => {
      if (upwards && area.scrollTop > 0) this.#setFollowing(false);
    };
    const passive = { passive: true };
    area.addEventListener('wheel', (event) => leaveIf(event.deltaY < 0 && !event.ctrlKey), passive);
    area.addEventListener('touchstart', (event) => (this.#touchY = event.touches[0]!.clientY), passive);
    area.addEventListener(
      'touchmove',
      (event) => leaveIf(event.touches[0]!.clientY > this.#touchY + SLACK_PX),
      passive,
    );
    area.addEventListener('keydown', ({ key, target, shiftKey }) =>
      leaveIf(target === area && (/^(ArrowUp|PageUp|Home)$/.test(key) || (key === ' ' && shiftKey))),
    );
    area.addEventListener('scroll', () => {
      const moved = area.scrollTop - this.#top;
      this.#top = area.scrollTop;
      const atEnd = this.#atEnd(area);
      if (atEnd ? moved > 0 : moved < 0) this.#setFollowing(atEnd);
      this.#setAway(!atEnd && !this.#following);
    });
  }

  #settle(): void {
    const area = this.#area!;
    if (!area.clientHeight) return;
    if (area.scrollHeight <= area.clientHeight) this.#setFollowing(true);
    if (this.#following) {
      area.scrollTop = area.scrollHeight;
      this.#top = area.scrollTop;
    }
    this.#setAway(!this.#following && !this.#atEnd(area));
  }

  #atEnd(area: HTMLElement): boolean {
    return area.scrollHeight - area.scrollTop - area.clientHeight <= SLACK_PX;
  }

  #setFollowing(following: boolean): void {
    this.#following = following;
    this.#area?.classList.toggle('reading', !following);
  }

  #setAway(away: boolean): void {
    if (away === this.away) return;
    this.away = away;
    this.changed();
  }
}
