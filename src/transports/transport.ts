import type { Agent, RunAgentInput, RuntimeInfo } from '../protocol/types.js';

/** How to reach the agent. `agent` wins over `runtimeUrl`, and that over `agentUrl`. */
export interface ConnectionOptions {
  /** A bare AG-UI endpoint. */
  agentUrl?: string;
  /** A CopilotKit runtime, multi-route or single-route. */
  runtimeUrl?: string;
  /** An agent in the page. */
  agent?: Agent;
  /** Which of a runtime's agents to talk to, and the scope of tools in every mode. */
  agentId?: string;
  /** Extra request headers. A function is asked on every request. */
  headers?: HeadersInit | (() => HeadersInit | undefined | Promise<HeadersInit | undefined>);
  credentials?: RequestCredentials;
  /** Used in place of the global `fetch`. Its responses must stream. */
  fetch?: (url: string, init: RequestInit) => Promise<Response>;
}

export const DEFAULT_AGENT = 'default';

export interface Reception {
  signal: AbortSignal;
  /** Called just before the request leaves. Until then there is nothing on the server to stop. */
  posting(): void;
  /** Takes each event as parsed JSON, or `undefined` for one that was no JSON. A source that can, waits for the result. */
  receive(event: unknown): Promise<unknown> | void;
}

/** Makes a request, and settles when its stream has ended. */
export type Stream = (input: RunAgentInput, reception: Reception) => Promise<void>;

/** A way to an agent. Only a runtime has the optional parts. */
export interface Transport {
  run: Stream;
  /** Replays a thread, then follows the run that is going, if there is one. */
  connect?: Stream;
  stop?(threadId: string, runId: string | undefined): Promise<unknown>;
  info?(): Promise<RuntimeInfo>;
}
