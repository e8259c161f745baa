import { readId } from '../../protocol/read-fields.js';
import type { AgentEvent } from '../../protocol/types.js';
import { nonEmpty } from '../../util/json.js';

/** A runtime joins the deltas of a run that has finished, so these are measured in characters and not counted. */
const TEXT_DELTAS = ['TEXT_MESSAGE_CONTENT', 'REASONING_MESSAGE_CONTENT', 'TOOL_CALL_ARGS'];

/** A rejoined run streams from its start. This keeps the host's listeners from hearing its events twice. */
export class HeardEvents {
  #runId = '';
  /** How much of each kind of event the listeners have heard in this run. */
  readonly #heard = new Map<string, number>();
  /** How much of each kind the current stream has brought. */
  readonly #streamed = new Map<string, number>();

  /** Forgets what was heard, because another run begins. */
  startRun(runId: string): void {
    this.#runId = runId;
    this.#heard.clear();
    this.#streamed.clear();
  }

  /** Notes an event, and returns it if it is new. Of a delta, it returns only the text that is new. */
  takeNew(event: AgentEvent, isRejoin: boolean): AgentEvent | undefined {
    const { type, delta } = event;
    if (type === 'RUN_STARTED') {
      const runId = nonEmpty(event.runId) ?? this.#runId;
      if (isRejoin && runId === this.#runId) this.#streamed.clear();
      else this.startRun(runId);
    }
    if (type === 'STATE_SNAPSHOT') {
      // A runtime folds later changes into a snapshot, so any snapshot may be news. Patches then build on it.
      this.#heard.delete('STATE_DELTA');
      this.#streamed.delete('STATE_DELTA');
      return event;
    }
    if (delta && typeof delta === 'string' && TEXT_DELTAS.includes(type)) {
      const known = this.#advance(`${type} ${readId(event.toolCallId ?? event.messageId)}`, delta.length);
      if (known >= delta.length) return undefined;
      return known ? { ...event, delta: delta.slice(known) } : event;
    }
    const kind = type === 'CUSTOM' ? `${type} ${nonEmpty(event.name)}` : type;
    return this.#advance(kind, 1) ? undefined : event;
  }

  /** Moves the stream on by `amount`. Returns how far the listeners were ahead of it before that. */
  #advance(kind: string, amount: number): number {
    const streamed = this.#streamed.get(kind) ?? 0;
    const heard = this.#heard.get(kind) ?? 0;
    this.#streamed.set(kind, streamed + amount);
    this.#heard.set(kind, Math.max(heard, streamed + amount));
    return heard - streamed;
  }
}
