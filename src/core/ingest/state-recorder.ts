import { defined, isObject, type JsonObject } from '../../util/json.js';
import type { Thread } from '../threads/thread.js';
import { keysOfBoth } from '../transcript/state-change.js';

/** Sets the shared state for one run, and notes on the run's turn what the agent changed. */
export class StateRecorder {
  /** For each key that the agent has changed: its value before the run, and the last value that the agent gave it. */
  readonly #before = new Map<string, unknown>();
  readonly #after = new Map<string, unknown>();
  #position = 0;

  constructor(private readonly thread: Thread) {
    this.markStart();
  }

  /** Notes where in its reply the run begins. A replay knows that only once it has read the run's input. */
  markStart(): void {
    const last = this.thread.transcript.turns.at(-1);
    this.#position = last?.role === 'assistant' ? last.entries.length : 0;
  }

  /** `next` has to share its unchanged parts with the present state. */
  setState(next: JsonObject): void {
    const { state } = this.thread;
    const keys = isObject(state) && isObject(next) ? keysOfBoth(state, next) : [];
    for (const key of keys) {
      if (state[key] === next[key]) continue;
      if (!this.#before.has(key)) this.#before.set(key, state[key]);
      this.#after.set(key, next[key]);
    }
    this.thread.setPatchedState(next);
  }

  /** A run that said nothing has no turn, so its change is noted on the user's. */
  close(): void {
    const { transcript } = this.thread;
    const turn = transcript.turns.at(-1);
    if (!turn || !this.#after.size) return;
    const before = defined(Object.fromEntries(this.#before));
    const after = defined(Object.fromEntries(this.#after));
    const earlier = turn.details.stateChanges ?? [];
    transcript.updateTurn(turn, { stateChanges: [...earlier, { position: this.#position, before, after }] });
  }
}
