import type { AGUIEvent } from '@ag-ui/core';

/** Holds each event of a stream back from the chat until the player releases it. */
export class HeldEvents {
  #held: { event: AGUIEvent; release(): void }[] = [];
  readonly #onChange: () => void;

  constructor(onChange: () => void) {
    this.#onChange = onChange;
  }

  /** The event that `releaseNext` would pass on. */
  get next(): AGUIEvent | undefined {
    return this.#held[0]?.event;
  }

  releaseNext(): void {
    this.#held.shift()?.release();
  }

  async *holdEach(events: AsyncIterable<AGUIEvent>, signal?: AbortSignal): AsyncGenerator<AGUIEvent> {
    for await (const event of events) {
      await this.#hold(event, signal);
      signal?.throwIfAborted();
      yield event;
    }
  }

  /** Resolves when the event is released, or when its run is aborted. */
  #hold(event: AGUIEvent, signal?: AbortSignal): Promise<void> {
    return new Promise((resolve) => {
      if (signal?.aborted) return resolve();
      const release = (): void => {
        signal?.removeEventListener('abort', discard);
        resolve();
      };
      const discard = (): void => {
        this.#held = this.#held.filter((held) => held.event !== event);
        release();
        this.#onChange();
      };
      this.#held.push({ event, release });
      signal?.addEventListener('abort', discard);
      this.#onChange();
    });
  }
}
