import { newId } from '../../util/ids.js';
import { toText } from '../../util/json.js';
import { ChatError } from '../../protocol/problems.js';
import type { AgentEvent } from '../../protocol/types.js';
import { type Host, INCOMPLETE } from './host.js';
import { bareInput } from './request.js';

/** A run on a throwaway thread, which neither waits for the conversation nor shows in it. Gives the run's `result`. */
export function sideRun(host: Host, forwardedProps: object, signal: AbortSignal): Promise<unknown> {
  return new Promise((resolve, reject) => {
    const receive = (raw: unknown): void => {
      const event = Object(raw) as AgentEvent;
      if (event.type === 'RUN_FINISHED') resolve(event.result);
      if (event.type === 'RUN_ERROR') reject(new ChatError('run-failed', toText(event.message), event));
    };
    host
      .transport()
      .run(bareInput(host, newId(), forwardedProps), { signal, receive, posting() {} })
      .then(() => reject(new ChatError(INCOMPLETE.code, INCOMPLETE.message)), reject);
  });
}
