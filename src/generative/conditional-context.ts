import type { GenerativeHost } from './options.js';

/** A context entry that is sent to the agent only while it has a value. */
export class ConditionalContext {
  readonly #host: GenerativeHost;
  #unregister: (() => void) | undefined;

  constructor(host: GenerativeHost) {
    this.#host = host;
  }

  set(description: string, value: string): void {
    this.clear();
    this.#unregister = this.#host.conversation.builtins.addContext({ description, value });
  }

  clear(): void {
    this.#unregister?.();
    this.#unregister = undefined;
  }
}
