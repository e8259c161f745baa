import type { Message } from '../../protocol/types.js';
import { type JsonObject, reuseUnchanged } from '../../util/json.js';
import { Observable } from '../../util/observable.js';
import { contentOf, isBlank, textOf, toParts } from '../content.js';
import type { ThreadSummary } from '../ports/thread-store.js';
import { type Entry, isUserMessage } from '../transcript/entries.js';
import { replaceMessages } from '../transcript/replace-messages.js';
import { Transcript, type TranscriptChange } from '../transcript/transcript.js';
import { PendingFiles } from '../uploads/pending-files.js';
import { DraftState } from './draft-state.js';
import { Grants } from './grants.js';
import { RunState } from './run-state.js';

const TITLE_LENGTH = 80;

/** The start of the first message, or if that has no text, the name of its first file. */
function titleOf(entries: readonly Entry[]): string {
  const first = entries.find(isUserMessage) ?? entries.find((entry) => entry.kind === 'text');
  const content = first?.content ?? '';
  const fileName = toParts(content).find((part) => part.metadata?.filename)?.metadata?.filename;
  const text = textOf(content).trim() || String(fileName ?? '');
  // A title is one line, and databases refuse some control characters.
  const opening = text.slice(0, TITLE_LENGTH * 5).replace(/[\s\p{Cc}]+/gu, ' ');
  // Spreading cuts between code points, so an emoji is never split.
  return [...opening].slice(0, TITLE_LENGTH).join('');
}

export type ThreadChange =
  TranscriptChange | { type: 'state' | 'draft' | 'files' | 'grants' | 'run' | 'title' };

/** One conversation's data: its transcript, draft, run state and shared state. It passes on all their changes. */
export class Thread extends Observable<ThreadChange> {
  readonly transcript = new Transcript();
  readonly draft = new DraftState();
  readonly files = new PendingFiles(this.draft);
  readonly run = new RunState();
  readonly grants = new Grants();
  #id: string;
  #state: JsonObject = {};
  #updatedAt = Date.now();
  #historyReplaced = false;
  #title = '';

  constructor(id: string) {
    super();
    this.#id = id;
    this.transcript.subscribe((change) => this.notify(change));
    this.draft.subscribe(() => this.notify({ type: 'draft' }));
    this.grants.subscribe(() => this.notify({ type: 'grants' }));
    this.files.subscribe(() => this.notify({ type: 'files' }));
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

  /** Whether the host has given the history. If it did so before the thread was loaded, that wins over the store. */
  get historyReplaced(): boolean {
    return this.#historyReplaced;
  }

  /** The name that the thread was given, or `''`. */
  get title(): string {
    return this.#title;
  }

  get summary(): ThreadSummary {
    return {
      id: this.#id,
      title: this.#title || titleOf(this.transcript.entries),
      updatedAt: this.#updatedAt,
    };
  }

  /** Whether it has neither a message nor a draft. */
  get isBlank(): boolean {
    return this.transcript.isEmpty && !this.hasOnlyDraft;
  }

  get hasOnlyDraft(): boolean {
    const hasDraft = !this.files.isEmpty || !isBlank(contentOf(this.draft.valueWithQueue));
    return this.transcript.isEmpty && hasDraft;
  }

  /** Whether a run is open, or another page has started a handler that has not ended. */
  get isAtWork(): boolean {
    return this.run.inFlight || this.transcript.openCalls.some(({ state }) => state === 'runningElsewhere');
  }

  /** Whether results are ready for the agent, and nothing stands in the way of sending them. */
  get isBetweenRuns(): boolean {
    return this.run.followUpDue && !this.run.failure && !this.transcript.hasOpenQuestion;
  }

  rename(title: string): void {
    if (title === this.#title) return;
    this.#title = title;
    this.notify({ type: 'title' });
  }

  /** Gives the thread another id. This is only for a thread that has not been loaded or run yet. */
  assignId(id: string): void {
    this.#id = id;
  }

  /** The parts of the state that did not change keep their identity. */
  setState(given: JsonObject): void {
    this.setPatchedState(reuseUnchanged(this.#state, given));
  }

  /** Takes a state that already shares its unchanged parts with the present one, and so needs no comparing. */
  setPatchedState(state: JsonObject): void {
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
    this.run.setStopped(false);
  }
}
