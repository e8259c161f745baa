const MESSAGES_PER_GESTURE = 3;
/** How long browsers count a click as recent. Waiting this long between resets gives each click only one. */
const USER_ACTIVATION_MS = 5000;

/**
 * Limits the chat messages that sandboxed code can send before a person clicks or types in a sandbox again.
 * The sandboxes of a chat share one limit. Otherwise each message could make the agent open a sandbox that sends the next.
 */
export class MessageRateLimit {
  #remaining = MESSAGES_PER_GESTURE;
  #lastReset = -Infinity;

  /** Counts one message, or throws if the limit has been reached. */
  consume(sandbox: { readonly hasUserGesture: boolean }): void {
    if (sandbox.hasUserGesture && performance.now() - this.#lastReset > USER_ACTIVATION_MS) {
      this.#lastReset = performance.now();
      this.#remaining = MESSAGES_PER_GESTURE;
    }
    if (this.#remaining <= 0) {
      throw new Error('Too many chat messages were sent without a person asking for them.');
    }
    this.#remaining--;
  }
}
