import { isViewersTurn } from './acts.js';
import { Take, type Moment, type Scene } from './take.js';

/**
 * Plays a scene like a film. It rehearses once, unseen, to learn the timeline; and since a chat cannot be wound back,
 * it reaches an earlier moment by playing a new take up to there at full speed.
 */
export class Player {
  take: Take;
  /** The moments of the rehearsal; empty until that is over. */
  timeline: readonly Moment[] = [];
  playing = false;
  speed = 1;
  failure?: Error;

  readonly #scene: Scene;
  readonly #onChange: () => void;
  #target?: number;
  #seeking = false;
  #answersForViewer = false;
  #closed = false;
  #timer?: ReturnType<typeof setTimeout>;

  constructor(scene: Scene, onChange: () => void) {
    this.#scene = scene;
    this.#onChange = onChange;
    this.take = new Take(scene, () => this.#changed());
  }

  /** Rehearses, then plays from the start or holds at moment `at`. */
  async open(at?: number): Promise<void> {
    await this.#seeks(async () => {
      await this.take.start();
      while (this.take.next && !this.#closed) await this.take.advance();
      const timeline = this.take.moments;
      await this.#retake();
      this.timeline = timeline;
      this.playing = at === undefined;
    });
    if (at) await this.seek(at);
  }

  close(): void {
    this.#closed = true;
    this.take.end();
    clearTimeout(this.#timer);
  }

  /** How many moments have been played, or are about to have been. */
  get position(): number {
    return this.#target ?? this.take.moments.length;
  }

  get length(): number {
    const { offScript, moments, next } = this.take;
    return offScript ? moments.length + (next || this.#seeking ? 1 : 0) : this.timeline.length;
  }

  get state(): 'loading' | 'paused' | 'playing' | 'your-turn' | 'ended' {
    if (this.timeline.length === 0) return 'loading';
    if (!this.#seeking) {
      const { next } = this.take;
      if (!next && this.position >= this.length) return 'ended';
      if (this.playing && next?.act && isViewersTurn(next.act) && !this.#answersForViewer) return 'your-turn';
    }
    return this.playing ? 'playing' : 'paused';
  }

  /** Plays on, answering the story's questions from now on. At the end it starts again. */
  play(): void {
    const replay = this.state === 'ended';
    this.playing = true;
    this.#answersForViewer = !replay;
    if (replay) void this.seek(0);
    else this.#changed();
  }

  pause(): void {
    this.playing = false;
    this.#changed();
  }

  /** Goes to a moment. While one seek is under way, a later one only moves its goal. */
  async seek(position: number): Promise<void> {
    this.#target = Math.max(0, Math.min(position, this.length));
    // The way back must not wait for a slow tool to answer.
    if (this.#target < this.take.moments.length) this.take.end();
    if (this.#seeking) return;
    await this.#seeks(async () => {
      while (!this.#closed && (this.take.ended || this.position > this.take.moments.length)) {
        if (this.take.ended) await this.#retake();
        else if (this.take.next) await this.take.advance();
        else break;
      }
    });
  }

  async #seeks(work: () => Promise<void>): Promise<void> {
    this.#seeking = true;
    this.#changed();
    try {
      await work();
    } catch (error) {
      this.failure = error as Error;
      this.playing = false;
    }
    this.#target = undefined;
    this.#seeking = false;
    // What the viewer starts after the end should play at once.
    if (this.state === 'ended') this.playing = true;
    this.#changed();
  }

  async #retake(): Promise<void> {
    if (this.#closed) return;
    this.take.end();
    this.failure = undefined;
    this.take = new Take(this.#scene, () => this.#changed());
    await this.take.start();
  }

  #changed(): void {
    if (this.#closed) return;
    clearTimeout(this.#timer);
    const next = !this.#seeking && this.state === 'playing' && this.take.next;
    if (next)
      this.#timer = setTimeout(() => void this.seek(this.position + 1), this.#leadIn(next) / this.speed);
    this.#onChange();
  }

  /** How many milliseconds to wait before a moment, so that each state lasts long enough to be seen. */
  #leadIn({ act, title }: Moment): number {
    if (act) return this.position === 0 ? 300 : 900;
    if (title === 'RUN_STARTED') return 300;
    return /^(TOOL_CALL_RESULT|STATE_|ACTIVITY_)/.test(title) ? 800 : title === 'TOOL_CALL_ARGS' ? 70 : 40;
  }
}
