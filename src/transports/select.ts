import { ChatError } from '../protocol/problems.js';
import { httpTransport } from './http.js';
import { inPageTransport } from './in-page.js';
import { runtimeTransport } from './runtime.js';
import type { ConnectionOptions, Transport } from '../core/ports/transport.js';

const noTransport: Transport = {
  run: () =>
    Promise.reject(new ChatError('no-agent', 'No agent is set. Give agent-url, runtime-url or .agent.')),
};

/** Returns a function that gives the transport for the current options, and remembers a runtime's mode. */
export function selectTransport(options: () => ConnectionOptions): () => Transport {
  let runtime: { url: string; transport: Transport } | undefined;
  return () => {
    const { agent, runtimeUrl, agentUrl } = options();
    if (agent) return inPageTransport(agent);
    if (!runtimeUrl) return agentUrl ? httpTransport(agentUrl, options) : noTransport;
    if (runtime?.url !== runtimeUrl)
      runtime = { url: runtimeUrl, transport: runtimeTransport(runtimeUrl, options) };
    return runtime.transport;
  };
}
