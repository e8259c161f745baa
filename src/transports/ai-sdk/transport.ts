import type { ConnectionOptions, Stream, Transport } from '../../core/ports/transport.js';
import { ChatError, messageOf } from '../../protocol/problems.js';

function failToLoad(error: unknown): never {
  throw new ChatError(
    'network',
    `The code for the AI SDK's protocol did not load: ${messageOf(error)}`,
    error,
  );
}

/** A route that answers with the AI SDK's UI message stream. The rest of this folder loads on the first request. */
export function aiSdkTransport(url: string, options: () => ConnectionOptions): Transport {
  const lazy =
    (name: 'run' | 'connect'): Stream =>
    async (input, stream) => {
      const client = await import('./ai-sdk-client.js').catch(failToLoad);
      await client[name](url, options(), input, stream);
    };
  return {
    run: lazy('run'),
    connect: options().resume ? lazy('connect') : undefined,
    connectsToLastRun: true,
  };
}
