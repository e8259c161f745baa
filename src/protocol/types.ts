import type { RunAgentInput } from '@ag-ui/core';

export type {
  ActivityMessage,
  AssistantMessage,
  ContentPart,
  Context,
  Interrupt,
  Message,
  ResumeEntry,
  RunAgentInput,
  Tool,
  ToolCall as WireToolCall,
  ToolMessage,
} from '@ag-ui/core';

/** An AG-UI event as it arrived. Nothing but its `type` can be relied on. */
export interface AgentEvent {
  type: string;
  [field: string]: unknown;
}

/** The part of an RxJS observable that the chat uses. */
interface Subscribable {
  subscribe(observer: { next(event: unknown): void; error(error: unknown): void; complete(): void }): {
    unsubscribe(): void;
  };
}

/** An agent in the page: anything that streams AG-UI events, the agents of `@ag-ui/client` included. */
export interface Agent {
  run(input: RunAgentInput, options: { signal: AbortSignal }): AsyncIterable<unknown> | Subscribable;
  /**
   * Streams the run `input.runId` again from its start, without running it again, or nothing if it is gone.
   * The chat calls it when the stream of `run` throws or ends early.
   */
  rejoin?(input: RunAgentInput, options: { signal: AbortSignal }): AsyncIterable<unknown> | Subscribable;
}

/** What a CopilotKit runtime says of itself, as far as the chat reads it. */
export interface RuntimeInfo {
  mode?: string;
  agents?: Record<string, unknown>;
  suggestions?: boolean;
  a2uiEnabled?: boolean;
  a2ui?: { enabled?: boolean; agents?: string[] };
}

/** Token counts, summed over runs and models. A count that the server did not send is absent, not zero. */
export interface Usage {
  readonly inputTokens?: number;
  readonly outputTokens?: number;
  readonly totalTokens?: number;
  readonly cachedInputTokens?: number;
  readonly cacheWriteInputTokens?: number;
  readonly reasoningTokens?: number;
}

/** A step that a run named, such as a node of its graph. It is `interrupted` if the run was stopped or failed in it. */
export interface RunStep {
  readonly name: string;
  readonly status: 'running' | 'complete' | 'interrupted';
  /** The sub-agent whose step it is. */
  readonly subagentRunId?: string;
}
