export { Conversation } from './conversation.js';
export { ToolCallStatus } from './props.js';

export type { ErrorCode, Problem, WarningCode } from '../protocol/problems.js';
export type { Agent, AgentEvent, ContentPart, Interrupt, Message, RunAgentInput } from '../protocol/types.js';
export type { ConversationOptions } from './options.js';
export type {
  ActivityProps,
  ChatStatus,
  HandlerContext,
  HumanInTheLoopProps,
  InterruptProps,
  ToolCallProps,
  ToolErrorProps,
} from './props.js';
export type {
  ActivityRendererConfig,
  ComponentConfig,
  ContextConfig,
  FrontendToolConfig,
  HumanInTheLoopConfig,
  InterruptRendererConfig,
  RenderToolConfig,
  ToolRegistry,
} from './registry/types.js';
export type { ThreadSummary } from './thread/thread.js';
