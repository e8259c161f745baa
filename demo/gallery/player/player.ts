import type { CreatePlaythrough, Moment, Playthrough } from './playthrough.js';

export type PlayerState = 'loading' | 'failed' | 'paused' | 'playing' | 'your-turn' | 'ended';

/** How long the dry run waits for one moment before it calls the story stuck. */
const STUCK_AFTER_MS = 15_000;

/**
 * Plays, pauses and seeks in a story or a recording. A hidden dry run learns the timeline first.
 * A chat cannot be wound back, so seeking backwards starts a new playthrough and runs it at full speed.
 */
export class Player {
  playthrough: Playthrough;
  /** The moments of the dry run. It is `undefined` until that is over. */
  timeline?: readonly Moment[];
  speed = 1;
  failure?: Error;

  readonly #createPlaythrough: CreatePlaythrough;
  readonly #onChange: () => void;
  #playing = false;
  #seeking = false;
  #seekTarget?: number;
  #stopsForViewer = true;
  #closed = false;
  #nextMomentTimer?: ReturnType<typeof setTimeout>;

  constructor(createPlaythrough: CreatePlaythrough, onChange: () => void) {
    this.#createPlaythrough = createPlaythrough;
    this.#onChange = onChange;
    this.playthrough = createPlaythrough(() => this.#changed());
  }

  /** Does the dry run. Then it plays from the start, or pauses at the moment `at`. */
  async open(at?: number): Promise<void> {
    await this.#whileSeeking(async () => {
      const timeline = await this.#dryRun();
      await this.#restart();
      this.timeline = timeline;
      this.#playing = at === undefined;
    });
    if (at && this.timeline) await this.seek(at);
  }

  close(): void {
    this.#closed = true;
    this.playthrough.end();
    clearTimeout(this.#nextMomentTimer);
  }

  /** How many moments have been played. During a seek, this is where the seek will end. */
  get position(): number {
    return this.#seekTarget ?? this.playthrough.moments.length;
  }

  get length(): number {
    const { viewerTookOver, moments, next } = this.playthrough;
    if (!viewerTookOver) return this.timeline?.length ?? 0;
    // What follows the viewer's own act is known only one moment ahead.
    return next || this.#seeking ? moments.length + 1 : moments.length;
  }

  get state(): PlayerState {
    if (this.failure) return 'failed';
    if (!this.timeline) return 'loading';
    if (!this.#seeking) {
      const { next } = this.playthrough;
      if (!next && this.position >= this.length) return 'ended';
      if (this.#playing && next?.viewersTurn && this.#stopsForViewer) return 'your-turn';
    }
    return this.#playing ? 'playing' : 'paused';
  }

  /** Plays on, and from now on answers the story's questions for the viewer. At the end it starts again. */
  play(): void {
    const startsAgain = this.state === 'ended' || this.state === 'failed';
    this.#playing = true;
    this.#stopsForViewer = startsAgain;
    if (startsAgain) void this.seek(0);
    else this.#changed();
  }

  pause(): void {
    this.#playing = false;
    this.#changed();
  }

  /** Goes to a moment. While one seek is under way, a later call only changes its target. */
  async seek(position: number): Promise<void> {
    this.#seekTarget = Math.max(0, Math.min(position, this.length));
    // Ending the playthrough at once means that going back does not wait for a slow tool.
    if (this.#seekTarget < this.playthrough.moments.length) this.playthrough.end();
    if (this.#seeking) return;
    await this.#whileSeeking(async () => {
      while (!this.#closed) {
        const { ended, moments, next } = this.playthrough;
        if (ended) await this.#restart();
        else if (next && moments.length < this.position) await this.playthrough.advance();
        else break;
      }
    });
  }

  async #dryRun(): Promise<readonly Moment[]> {
    const { playthrough } = this;
    await this.#failIfStuck(playthrough.start());
    while (playthrough.next && !this.#closed) await this.#failIfStuck(playthrough.advance());
    return playthrough.moments;
  }

  #failIfStuck(step: Promise<void>): Promise<void> {
    return new Promise((resolve, reject) => {
      const timer = setTimeout(() => {
        // A background tab gets no frames, so a story waits there without being stuck.
        if (document.hidden) return;
        const last = this.playthrough.moments.at(-1)?.title ?? 'the start';
        reject(new Error(`Nothing happened after ${last}. Does a handler or a pause step wait for ever?`));
      }, STUCK_AFTER_MS);
      step.then(resolve, reject).finally(() => clearTimeout(timer));
    });
  }

  async #whileSeeking(work: () => Promise<void>): Promise<void> {
    this.#seeking = true;
    this.#changed();
    try {
      await work();
    } catch (error) {
      this.failure = error as Error;
      this.#playing = false;
    }
    this.#seekTarget = undefined;
    this.#seeking = false;
    // A run that the viewer starts after the end should play at once.
    if (this.state === 'ended') this.#playing = true;
    this.#changed();
  }

  async #restart(): Promise<void> {
    if (this.#closed) return;
    this.playthrough.end();
    this.failure = undefined;
    this.playthrough = this.#createPlaythrough(() => this.#changed());
    await this.playthrough.start();
  }

  #changed(): void {
    if (this.#closed) return;
    this.#scheduleNextMoment();
    this.#onChange();
  }

  #scheduleNextMoment(): void {
    clearTimeout(this.#nextMomentTimer);
    if (this.#seeking || this.state !== 'playing') return;
    const { next } = this.playthrough;
    if (!next) return;
    const delay = delayBefore(next, this.position) / this.speed;
    this.#nextMomentTimer = setTimeout(() => void this.seek(this.position + 1), delay);
  }
}

/** How many milliseconds to wait before a moment, so that each state lasts long enough to be seen. */
function delayBefore({ kind, title }: Moment, position: number): number {
  if (position === 0 || title === 'RUN_STARTED') return 300;
  if (kind === 'act') return 900;
  if (/^(TOOL_CALL_RESULT|STATE_|ACTIVITY_)/.test(title)) return 800;
  return title === 'TOOL_CALL_ARGS' ? 70 : 40;
}
