import type { Message } from '../../protocol/types.js';
import { type JsonObject, reuseUnchanged } from '../../util/json.js';
import { Observable } from '../../util/observable.js';
import { textOf } from '../content.js';
import type { ThreadSummary } from '../ports/thread-store.js';
import { isUserMessage } from '../transcript/entries.js';
import { replaceMessages } from '../transcript/import-messages.js';
import { Transcript, type TranscriptChange } from '../transcript/transcript.js';
import { DraftState } from './draft-state.js';
import { RunState } from './run-state.js';

const TITLE_LENGTH = 80;

export type ThreadChange = TranscriptChange | { type: 'state' | 'draft' | 'run' };

/** One conversation's data: its transcript, draft, run state and shared state. It passes on all their changes. */
export class Thread extends Observable<ThreadChange> {
  readonly transcript = new Transcript();
  readonly draft = new DraftState();
  readonly run = new RunState();
  #id: string;
  #state: JsonObject = {};
  #updatedAt = Date.now();
  #historyReplaced = false;

  constructor(id: string) {
    super();
    this.#id = id;
    this.transcript.subscribe((change) => this.notify(change));
    this.draft.subscribe(() => this.notify({ type: 'draft' }));
    this.run.subscribe(() => this.notify({ type: 'run' }));
  }

  get id(): string {
    return this.#id;
  }

  /** The state that is shared with the agent. */
  get state(): JsonObject {
    return this.#state;
  }

  /** When the last request was posted. */
  get updatedAt(): number {
    return this.#updatedAt;
  }

  /** True from `replaceHistory` until that is saved. Meanwhile the stored transcript is out of date. */
  get historyReplaced(): boolean {
    return this.#historyReplaced;
  }

  get summary(): ThreadSummary {
    const { entries } = this.transcript;
    const first = entries.find(isUserMessage) ?? entries.find((entry) => entry.kind === 'text');
    const opening = textOf(first?.content ?? '')
      .trim()
      .slice(0, TITLE_LENGTH * 5)
      .replace(/\s+/g, ' ');
    // Spreading cuts between code points, so an emoji is never split.
    const title = [...opening].slice(0, TITLE_LENGTH).join('');
    return { id: this.#id, title, updatedAt: this.#updatedAt };
  }

  /** Gives the thread another id. This is only for a thread that has not been loaded or run yet. */
  assignId(id: string): void {
    this.#id = id;
  }

  /** The parts of the state that did not change keep their identity. */
  setState(given: JsonObject): void {
    const state = reuseUnchanged(this.#state, given);
    if (state === this.#state) return;
    this.#state = state;
    this.notify({ type: 'state' });
  }

  setUpdatedAt(time: number): void {
    this.#updatedAt = time;
  }

  /** Makes the host's messages the history. */
  replaceHistory(messages: Message[]): void {
    this.#historyReplaced = true;
    replaceMessages(this.transcript, messages);
    this.run.cancelFollowUp();
    this.run.clearFailure();
  }

  markHistorySaved(): void {
    this.#historyReplaced = false;
  }
}
