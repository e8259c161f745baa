import type { Agent, RunAgentInput, RuntimeInfo } from '../../protocol/types.js';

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

export interface StreamOptions {
  signal: AbortSignal;
  /** Call this just before the request leaves. Until then there is nothing on the server to stop. */
  onPost(): void;
  /** Call this with each AG-UI event as parsed JSON, or with `undefined` for an event that was not JSON. */
  onEvent(event: unknown): void;
}

/** Makes a request. It resolves when the stream has ended, and rejects with a `ChatError` if it breaks. */
export type Stream = (input: RunAgentInput, options: StreamOptions) => Promise<void>;

/** A way to reach an agent. The core speaks AG-UI, so a transport translates any other protocol. */
export interface Transport {
  run: Stream;
  /** Replays a thread, then follows the run that is going, if there is one. */
  connect?: Stream;
  /** Asks the server to end a run. Without this, closing the connection has to do. */
  stop?(threadId: string, runId: string | undefined): Promise<unknown>;
  /** What a CopilotKit runtime says about itself. */
  info?(): Promise<RuntimeInfo>;
}
