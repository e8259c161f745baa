import type { ActivityMessage, ContentPart, Interrupt, Message, WireToolCall } from '../protocol/types.js';
import type { JsonSchema, UnknownArgs } from './schema/types.js';

/** Where a tool call stands, as its card sees it. */
export const ToolCallStatus = {
  /** The arguments are streaming. */
  InProgress: 'inProgress',
  /** The arguments are complete, and there is no result yet. */
  Executing: 'executing',
  /** There is a result. */
  Complete: 'complete',
} as const;
export type ToolCallStatus = (typeof ToolCallStatus)[keyof typeof ToolCallStatus];

/** What every card gets in order to remember something, such as a half-typed form. */
export interface CardStateProps {
  /** The JSON that was last passed to `setCardState`. It is stored with the thread, and never sent to the agent. */
  cardState?: unknown;
  setCardState?(value: unknown): void;
}

interface CallProps<Status, Args, Result> extends CardStateProps {
  name: string;
  /** What the registration's `title` gives for these arguments. */
  title?: string;
  toolCallId: string;
  agentId: string;
  status: Status;
  parameters: Args;
  /** The same object as `parameters`. */
  args: Args;
  result: Result;
  /** When `complete`, the result as content parts. A text result is one text part. */
  content?: readonly ContentPart[];
  /** While `executing`, the last value that the handler passed to `progress`, or the last preliminary result. */
  progress?: unknown;
  /** A question's answer, from the moment it is given until it becomes the `result`. */
  answer?: string;
}

/** `data` is the result's JSON as `resultSchema` lets it through. Only a typed schema promises that it is there. */
export type DataProps<Data> = unknown extends Data ? { data?: Data } : { data: Data };

type InProgress<Args> = CallProps<'inProgress', Partial<Args>, undefined> & { data?: undefined };
type Executing<Args> = CallProps<'executing', Args, undefined> & { data?: undefined };
type Complete<Args, Data> = CallProps<'complete', Args, string> & DataProps<Data>;

/** What a tool's card is given. Narrow it by `status`. */
export type ToolCallProps<Args = UnknownArgs, Data = unknown> =
  InProgress<Args> | Executing<Args> | Complete<Args, Data>;

/** Answers a question. Only the first answer counts. */
export type Respond = (result?: unknown) => Promise<void>;

/** What a human-in-the-loop card is given: `respond` is there while the question is open. */
export type HumanInTheLoopProps<Args = UnknownArgs, Data = unknown> = { description: string } & (
  | (InProgress<Args> & { respond?: undefined })
  | (Executing<Args> & { respond: Respond })
  | (Complete<Args, Data> & { respond?: undefined })
);

export interface ToolCallError {
  kind: 'failed' | 'cancelled';
  message: string;
  /** Why it was cancelled, if that is known. `unknown-outcome` means that the handler started, and its page went away. */
  reason?: 'declined' | 'stopped' | 'expired' | 'unknown-outcome';
}

export interface ApproveOptions<Args = UnknownArgs> {
  /** Replaces the arguments. It needs `allowEdit`, and has to match the tool's schema. */
  args?: Args;
  /** Also allows the tool's later calls in this thread. It counts only with `allowAlways`. */
  always?: boolean;
}

/** With an `error`, nothing was approved. */
export interface ApproveOutcome {
  error?: string;
}

/** What `renderApproval` is given, whether the browser asks or the server does. Only the first decision counts. */
export interface ApprovalProps<Args = UnknownArgs> {
  name: string;
  toolCallId: string;
  agentId: string;
  parameters: Args;
  /** The same object as `parameters`. */
  args: Args;
  /** The tool's title, or else its name. */
  title: string;
  /** Why the person is asked: what `needsApproval` returned, or the server's question. */
  message: string | undefined;
  approve(options?: ApproveOptions<Args>): Promise<ApproveOutcome>;
  decline(reason?: string): void;
  allowEdit: boolean;
  allowAlways: boolean;
  /** Whether a reason for declining would reach the agent. */
  allowReason: boolean;
  /** With `allowEdit`, the JSON Schema of the arguments. */
  schema?: JsonSchema;
  /** The JSON that was last passed to `setCardState`. It is stored for as long as the approval is open. */
  cardState?: unknown;
  setCardState(value: unknown): void;
}

/** What `renderError` is given. The arguments may be cut off, or invalid. */
export type ToolErrorProps<Args = UnknownArgs> = CallProps<'complete', Partial<Args>, string> & {
  error: ToolCallError;
};

/** The props of a tool call in any state, for code that does not care which. */
export interface AnyCallProps extends CardStateProps {
  name: string;
  title?: string;
  toolCallId: string;
  agentId: string;
  status: ToolCallStatus;
  parameters: unknown;
  args: unknown;
  result: string | undefined;
  content?: readonly ContentPart[];
  data?: unknown;
  progress?: unknown;
  error?: ToolCallError;
  description?: string;
  respond?: Respond;
  answer?: string;
  /** The call's approval, while that is open. */
  approval?: ApprovalProps;
  /** True if "Always allow" let the call through. */
  granted?: boolean;
  /** Takes that grant back. It is there for as long as the grant holds. */
  revokeGrant?: () => void;
}

export type GroupStatus = 'running' | 'waiting' | 'complete' | 'failed';

/** What the line of a group is drawn from. A group holds calls that follow one another, or all that a sub-agent did. */
export interface GroupProps {
  kind: 'calls' | 'subagent';
  /** The sub-agent's name, if the server gave one. */
  name?: string;
  /** What the server said that the sub-agent is for. */
  description?: string;
  status: GroupStatus;
  /** Why a sub-agent is `failed`. The kind is `cancelled` if its run was stopped. */
  error?: ToolCallError;
  /** The card props of every call in the group, those of nested groups included. */
  calls: readonly AnyCallProps[];
}

export interface ActivityProps<Content = UnknownArgs> extends CardStateProps {
  activityType: string;
  content: Content;
  message: ActivityMessage;
}

export interface InterruptProps extends CardStateProps {
  /** LangGraph's `on_interrupt` has that name as its `reason`, and its value as `metadata.value`. */
  interrupt: Interrupt;
  resolve(payload?: unknown): void;
  cancel(): void;
}

/**
 * `connecting`: a thread is being restored. `running`: a run, a handler, or the gap before a follow-up.
 * `waiting`: a person has to answer.
 */
export type ChatStatus = 'idle' | 'connecting' | 'running' | 'waiting';

/** `silent` after 30 seconds with no event, and `reconnecting` while a run whose connection broke is rejoined. */
export type ConnectionStatus = 'ok' | 'silent' | 'reconnecting';

export type MessageContent = string | ContentPart[];

export interface RunOptions {
  /** Merged over the chat's own `forwardedProps`, for this run only. */
  forwardedProps?: Record<string, unknown>;
}

/** The conversation, as a handler sees it. */
export interface AgentHandle {
  readonly agentId: string;
  readonly threadId: string;
  readonly messages: Message[];
  readonly state: UnknownArgs;
  readonly status: ChatStatus;
  setState(state: UnknownArgs): void;
  /** Queued until the present turn is over, so a handler must not await it. */
  send(content: MessageContent): Promise<void>;
  run(options?: RunOptions): Promise<void>;
  stop(): void;
}

export interface HandlerContext {
  toolCall: WireToolCall;
  agent: AgentHandle;
  /** Aborts on Stop, on a thread switch, and when the chat leaves the page. */
  signal: AbortSignal;
  /** Gives the call's card a value as `progress`. It is neither stored nor sent. */
  progress(value: unknown): void;
}
