import { toPlain } from '../protocol/json.js';
import type { Agent } from '../protocol/types.js';
import { parseEvent } from './events.js';
import type { Transport } from './transport.js';

/** An agent object. Input and events cross as JSON, so the same limits hold and no object is shared. */
export const inPageTransport = (agent: Agent): Transport => ({
  async run(input, { signal, receive }) {
    const deliver = (event: unknown): void => receive(parseEvent(JSON.stringify(event ?? null)));
    const events = agent.run(toPlain(input), { signal });

    if (!('subscribe' in events)) {
      for await (const event of events) {
        if (signal.aborted) return;
        deliver(event);
      }
      return;
    }

    await new Promise<void>((complete, error) => {
      const subscription = events.subscribe({
        next(event) {
          try {
            deliver(event);
          } catch (thrown) {
            error(thrown); // An observable would report it out of band, and go on.
          }
        },
        error,
        complete,
      });
      signal.addEventListener('abort', () => {
        subscription.unsubscribe();
        complete();
      });
    });
  },
});
