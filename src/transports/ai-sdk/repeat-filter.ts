import type { Message } from '../../protocol/types.js';
import { isObject, type JsonObject, toText } from '../../util/json.js';
import { originsOf } from './origin.js';

const isWritten = ({ role }: Message): boolean => role === 'assistant' || role === 'reasoning';

/**
 * If a request never reached the route, what the route offers to resume is its response to the one before.
 * A response need not have an id of its own, so this holds chunks back for as long as they repeat that response.
 */
export class RepeatFilter {
  readonly #messageIds: Set<string>;
  readonly #callIds: Set<string>;
  /** The text and reasoning of the previous response that the chunks have yet to repeat. */
  #unrepeated: string;
  /** Absent once the response has proved to be a new one. */
  #held?: unknown[];

  /** `known` is all that the thread has, and `runId` the run that is being looked for. */
  constructor(
    known: readonly Message[],
    runId: string,
    private readonly pass: (chunk: unknown) => void,
  ) {
    const origins = known.flatMap(originsOf);
    const previousRunId = origins.at(-1)?.runId;
    const previous = known.filter((message) =>
      originsOf(message).some((origin) => origin.runId === previousRunId),
    );
    const calls = previous.flatMap((message) => (message.role === 'assistant' && message.toolCalls) || []);
    this.#messageIds = new Set(origins.map(({ messageId }) => messageId));
    this.#callIds = new Set(calls.map(({ id }) => id));
    this.#unrepeated = previous
      .filter(isWritten)
      .map(({ content }) => content ?? '')
      .join('');
    if (previousRunId && previousRunId !== runId) this.#held = [];
  }

  push(chunk: unknown): void {
    if (!this.#held) return this.pass(chunk);
    this.#held.push(chunk);
    if (isObject(chunk) && this.#isNew(chunk)) this.#release();
  }

  /** The response is complete. Returns whether it was a new one. */
  end(): boolean {
    if (this.#unrepeated || this.#callIds.size) this.#release();
    return !this.#held;
  }

  #isNew({ type, messageId, toolCallId, delta }: JsonObject): boolean {
    if (type === 'start') return typeof messageId === 'string' && !this.#messageIds.has(messageId);
    if (type === 'tool-input-available' || type === 'tool-input-error') {
      return !this.#callIds.delete(toText(toolCallId));
    }
    if (type !== 'text-delta' && type !== 'reasoning-delta') return false;
    const text = toText(delta);
    if (!this.#unrepeated.startsWith(text)) return true;
    this.#unrepeated = this.#unrepeated.slice(text.length);
    return false;
  }

  #release(): void {
    const held = this.#held ?? [];
    this.#held = undefined;
    for (const chunk of held) this.pass(chunk);
  }
}
