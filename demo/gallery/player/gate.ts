import type { AGUIEvent, RunAgentInput } from '@ag-ui/core';
import type { ScriptedAgent } from 'copilot-chat-element/testing';

export type Agent = Pick<ScriptedAgent, 'run'>;

/** Stands between agents and their chats, and lets one event through at a time. */
export class Gate {
  #held: { event: AGUIEvent; release(): void }[] = [];
  readonly #onChange: () => void;

  constructor(onChange: () => void) {
    this.#onChange = onChange;
  }

  /** The event that `release` would let through. */
  get next(): AGUIEvent | undefined {
    return this.#held[0]?.event;
  }

  release(): void {
    this.#held.shift()?.release();
  }

  async *run(agent: Agent, input: RunAgentInput, signal?: AbortSignal): AsyncGenerator<AGUIEvent> {
    for await (const event of agent.run(input, { signal })) {
      await this.#hold(event, signal);
      signal?.throwIfAborted();
      yield event;
    }
  }

  async #hold(event: AGUIEvent, signal?: AbortSignal): Promise<void> {
    let release!: () => void;
    const released = new Promise<void>((resolve) => (release = resolve));
    const drop = (): void => {
      this.#held = this.#held.filter((held) => held.event !== event);
      release();
      this.#onChange();
    };
    this.#held.push({ event, release });
    signal?.addEventListener('abort', drop);
    this.#onChange();
    await released;
    signal?.removeEventListener('abort', drop);
  }
}
