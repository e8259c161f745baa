import { newId } from '../../util/ids.js';
import type { MessageContent, RunOptions } from '../props.js';
import { TextEntry } from '../thread/entries.js';
import type { Thread } from '../thread/thread.js';

/** Something that a person or the host asked for: a message, or a run without one. */
export interface Turn extends RunOptions {
  content?: MessageContent;
  /** Called when the turn stops running, or is dropped. */
  done(): void;
}

/** Knows what has been asked for, and so which request comes next. None is ever made unasked. */
export class Agenda {
  #queue: Turn[] = [];
  #current: Turn[] = [];
  /** How many of the queued turns go out in the next request. */
  #batch = 1;
  /** The follow-ups since a person last acted. Before anyone has, none may be made. */
  #followUps = Infinity;
  #last: RunOptions = {};
  #retrying = false;

  constructor(private readonly thread: Thread) {}

  /** With `now`, the turn takes those that were queued before it along in one request. */
  add(turn: Turn, now: boolean): void {
    if (now) this.#batch = this.#queue.length + 1;
    this.#setQueue([...this.#queue, turn]);
  }

  /** A person has answered, so follow-ups may be made again. */
  acted(): void {
    this.#followUps = 0;
  }

  retry(): void {
    this.#retrying = true;
  }

  /** The next request, if one is to be made now. Taking a queued turn adds its message to the thread. */
  next(maxFollowUps: number): RunOptions | undefined {
    const { thread } = this;
    if (thread.waiting) return undefined;
    if (this.#retrying) {
      this.#retrying = false;
      this.acted();
      return this.#last;
    }
    if (thread.progress.followUpDue && this.#followUps < maxFollowUps) {
      this.#followUps++;
      return (this.#last = {});
    }

    this.#endTurn();
    const turns = this.#queue.slice(0, this.#batch);
    if (!turns.length) return undefined;
    this.acted();
    // An answer that the server refused would sink every later request too.
    for (const entry of thread.interrupts)
      if (entry.delivery === 'refused') entry.assign({ delivery: 'sent' });
    // LangGraph drops the messages of a request that resumes, so the resume goes first, alone.
    if (thread.interrupts.length && turns.some((turn) => turn.content)) return (this.#last = {});

    this.#current = turns;
    this.#batch = 1;
    for (const { content } of turns) {
      if (content)
        thread.add(Object.assign(thread.create(TextEntry, { id: newId(), role: 'user' }), { content }));
    }
    this.#setQueue(this.#queue.slice(turns.length));
    return (this.#last = { forwardedProps: Object.assign({}, ...turns.map((turn) => turn.forwardedProps)) });
  }

  /** The loop has come to rest. It makes no request until someone asks again. */
  rest(): void {
    this.#followUps = Infinity;
    this.#retrying = false;
    this.#endTurn();
  }

  /** Drops the queued turns, and returns their messages. */
  drop(): MessageContent[] {
    const contents = [...this.thread.queued];
    this.#batch = 1;
    for (const turn of this.#queue) turn.done();
    if (this.#queue.length) this.#setQueue([]);
    return contents;
  }

  #setQueue(turns: Turn[]): void {
    this.#queue = turns;
    this.thread.queued = turns.flatMap(({ content }) => (content ? [content] : []));
  }

  #endTurn(): void {
    for (const turn of this.#current.splice(0)) turn.done();
  }
}
