import type { Agent, Message, RunAgentInput, RuntimeInfo } from '../../protocol/types.js';

/** How to reach the agent. `agent` wins over `runtimeUrl`, and that over `agentUrl`. */
export interface ConnectionOptions {
  /** A bare AG-UI endpoint, or a route that speaks `protocol`. */
  agentUrl?: string;
  /** What `agentUrl` speaks: AG-UI, which is the default, or the UI message stream of the Vercel AI SDK. */
  protocol?: 'ag-ui' | 'ai-sdk';
  /** Whether an AI SDK route can send its current response again, at `GET <agentUrl>/<id>/stream`. */
  resume?: boolean;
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

/** What a transport for another protocol needs to know of the thread, and an AG-UI request leaves out. */
export interface ThreadView {
  /** The messages of the request, and among them the activities and the replies that have no text. */
  history: Message[];
  /** The turn that the request replaces, if it is an edit or a regeneration. */
  replaced: Message[];
  /** The id of the last run that was posted, unless it has finished or was stopped. */
  unfinishedRunId?: string;
}

export interface StreamOptions {
  /** Absent for a side run, which has no thread. */
  readThread?(): ThreadView;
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
  /** True if `connect` gives only the thread's latest run, and nothing that tells its branch. */
  connectsToLastRun?: boolean;
  /** Streams the run of an earlier request again from its start. Without this, `connect` serves to rejoin a run. */
  rejoin?: Stream;
  /** Asks the server to end a run, and resolves to whether it had the run. Without this, closing the connection has to do. */
  stop?(threadId: string, runId: string | undefined): Promise<boolean>;
  /** Runs the agent for suggestions, apart from any thread. */
  suggest?: Stream;
  /** What a CopilotKit runtime says about itself. */
  info?(): Promise<RuntimeInfo>;
  /** A request was given up. The next one must not wait for an answer that this one was waiting for. */
  forgetPending?(): void;
}
