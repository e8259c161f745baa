import { deepEqual } from '../../util/json.js';
import { Observable } from '../../util/observable.js';
import { contentOf, isBlank, prependToDraft } from '../content.js';
import type { MessageContent } from '../props.js';
import type { Draft, QueuedMessage } from '../view-model/types.js';

const EMPTY: Draft = Object.freeze({ text: '', attachments: Object.freeze([]) });

/** What the user has written in a thread but not sent yet: the composer's draft, and the queued messages. */
export class DraftState extends Observable {
  #value = EMPTY;
  /** `#queued` is those that wait for the agent, followed by those that wait for their files. */
  #queued: readonly QueuedMessage[] = [];
  #waiting: readonly QueuedMessage[] = [];
  #held: readonly QueuedMessage[] = [];
  /** What the host last assigned, and the draft as the person last left it. */
  #assigned?: Partial<Draft>;
  #typed?: Draft;

  get value(): Draft {
    return this.#value;
  }

  get queued(): readonly QueuedMessage[] {
    return this.#queued;
  }

  /** The draft with the queued messages put back into it, which is what a reload should find. */
  get valueWithQueue(): Draft {
    const queued = this.#queued.map(({ content }) => content);
    return prependToDraft(this.#value, queued);
  }

  /** Changes the given fields, for the person who is typing. */
  edit(fields: Partial<Draft>): void {
    this.#update(fields);
    this.#typed = this.#value;
  }

  /** Changes the given fields, for the host. A template that renders again must not wipe what was typed since. */
  assign(fields: Partial<Draft>): void {
    const holdsTyping = this.#value === this.#typed && !isBlank(contentOf(this.#value));
    if (holdsTyping && deepEqual(this.#assigned, fields)) return;
    this.#assigned = fields;
    this.#update(fields);
  }

  clear(): void {
    this.#update(EMPTY);
  }

  /** Puts messages that will not be sent back, ahead of what is being typed. */
  restore(contents: readonly MessageContent[]): void {
    if (contents.length) this.#update(prependToDraft(this.#value, contents));
  }

  setQueued(waiting: readonly QueuedMessage[]): void {
    this.#waiting = waiting;
    this.#updateQueued();
  }

  setHeld(held: readonly QueuedMessage[]): void {
    this.#held = held;
    this.#updateQueued();
  }

  #updateQueued(): void {
    const queued = [...this.#waiting, ...this.#held];
    if (!queued.length && !this.#queued.length) return;
    this.#queued = queued;
    this.notify();
  }

  #update({ text = this.#value.text, attachments = this.#value.attachments }: Partial<Draft>): void {
    const sameAttachments = deepEqual(this.#value.attachments, attachments);
    if (text === this.#value.text && sameAttachments) return;
    this.#value = { text, attachments: sameAttachments ? this.#value.attachments : attachments };
    this.notify();
  }
}
