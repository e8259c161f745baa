import type { RunAgentInput } from '../../protocol/types.js';
import type { MessageIds, RequestEntry } from './format.js';

/** A replaying chat makes ids of its own. Where the server repeated a recorded id, it must now repeat the new one. */
export class RecordedIds {
  /** Each map leads from an id in the recording to the one in the replay. */
  readonly threads = new Map<string, string>();
  readonly #runs = new Map<string, string>();
  readonly #messages = new Map<string, string>();
  readonly #mapsByField = new Map([
    ['threadId', this.threads],
    ['runId', this.#runs],
    ['id', this.#messages],
    ['messageId', this.#messages],
    ['parentMessageId', this.#messages],
  ]);

  /** Pairs the ids of a recorded request with those of the same request in the replay. */
  learn(recorded: RequestEntry, input: RunAgentInput): void {
    // A branch may have a thread id of its own on the wire.
    if (!this.threads.has(recorded.threadId)) this.threads.set(recorded.threadId, input.threadId);
    this.#runs.set(recorded.runId, input.runId);
    this.learnMessages(recorded.messageIds, input.messages);
  }

  learnMessages(recordedIds: MessageIds, messages: readonly { id: string }[]): void {
    for (const [index, recordedId] of Object.entries(recordedIds)) {
      const message = messages[Number(index)];
      if (message) this.#messages.set(recordedId, message.id);
    }
  }

  /** Returns a copy of a JSON value with the replay's ids. */
  translate<T>(value: T): T {
    if (value === undefined) return value;
    const text = JSON.stringify(value, (field, item) => this.#mapsByField.get(field)?.get(item) ?? item);
    return JSON.parse(text) as T;
  }
}
