import { ChatError } from '../protocol/problems.js';
import { aiSdkTransport } from './ai-sdk/transport.js';
import { httpTransport } from './http.js';
import { inPageTransport } from './in-page.js';
import { runtimeTransport } from './runtime.js';
import type { ConnectionOptions, Transport } from '../core/ports/transport.js';

const noTransport: Transport = {
  run: () =>
    Promise.reject(new ChatError('no-agent', 'No agent is set. Give agent-url, runtime-url or .agent.')),
};

function urlTransport(url: string, options: () => ConnectionOptions): Transport {
  const { protocol } = options();
  if (protocol === 'ai-sdk') return aiSdkTransport(url, options);
  if (!protocol || protocol === 'ag-ui') return httpTransport(url, options);
  const message = `The protocol "${protocol}" is not known. It is "ag-ui" or "ai-sdk".`;
  return { run: () => Promise.reject(new ChatError('wrong-protocol', message)) };
}

/** Returns a function that gives the transport for the current options, and remembers a runtime's mode. */
export function selectTransport(options: () => ConnectionOptions): () => Transport {
  let runtime: { url: string; transport: Transport } | undefined;
  return () => {
    const { agent, runtimeUrl, agentUrl } = options();
    if (agent) return inPageTransport(agent);
    if (!runtimeUrl) return agentUrl ? urlTransport(agentUrl, options) : noTransport;
    if (runtime?.url !== runtimeUrl) {
      runtime = { url: runtimeUrl, transport: runtimeTransport(runtimeUrl, options) };
    }
    return runtime.transport;
  };
}
