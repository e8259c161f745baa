import type { Sandbox } from './sandbox.js';

const MESSAGES = 3;
/** How long browsers count a click as recent. One click is thus good for one refill. */
const ACTIVATION_MS = 5000;

/**
 * How many chat messages the guests of a chat may still cause before a person uses one of them again. They share
 * it, or a guest whose message makes the agent show another such guest would be a loop too.
 */
export class Allowance {
  #left = MESSAGES;
  #refilledAt = -Infinity;

  /** Takes one message from the allowance, or throws. */
  spend(sandbox: Sandbox): void {
    if (sandbox.inUse && performance.now() - this.#refilledAt > ACTIVATION_MS) {
      this.#refilledAt = performance.now();
      this.#left = MESSAGES;
    }
    if (this.#left <= 0)
      throw new Error('Too many chat messages were sent without a person asking for them.');
    this.#left--;
  }
}
