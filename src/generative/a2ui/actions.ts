import type { GenerativeHost } from '../options.js';
import type { Surface } from './surface.js';

interface UserAction {
  name: string;
  sourceComponentId: string;
  context: unknown;
}

/** Sends the actions of one card's surfaces to the agent, each as a run with no new message. */
export class ActionSender {
  readonly #host: GenerativeHost;
  readonly #onChange: () => void;
  /** The actions whose runs have not ended. Repeating one of them, as a double click does, is ignored. */
  readonly #underWay = new Set<string>();

  constructor(host: GenerativeHost, onChange: () => void) {
    this.#host = host;
    this.#onChange = onChange;
  }

  async send(surface: Surface, action: UserAction): Promise<void> {
    const key = JSON.stringify([surface.id, action.name, action.sourceComponentId, action.context]);
    if (this.#underWay.has(key)) return;
    this.#underWay.add(key);
    surface.markSent(surface.copyValues());
    this.#onChange();

    // The action is copied, because the run may be queued while the person goes on typing.
    const forwardedProps = { a2uiAction: { userAction: structuredClone(action) } };
    try {
      await this.#host.conversation.run({ forwardedProps });
    } finally {
      this.#underWay.delete(key);
    }
  }
}
