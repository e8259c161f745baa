export { Conversation } from './conversation.js';
export { ToolCallStatus } from '../core/props.js';

export type { ErrorCode, Problem, WarningCode } from '../protocol/problems.js';
export type { Agent, AgentEvent, ContentPart, Interrupt, Message, RunAgentInput } from '../protocol/types.js';
export type { Suggestion, SuggestionSource, TriggerItem } from '../core/composer/types.js';
export type { ConversationOptions } from '../core/options.js';
export type {
  ActivityProps,
  ApprovalProps,
  ChatStatus,
  GroupProps,
  HandlerContext,
  HumanInTheLoopProps,
  InterruptProps,
  ToolCallProps,
  ToolErrorProps,
} from '../core/props.js';
export type {
  ActivityRendererConfig,
  CodeProps,
  CodeRendererConfig,
  ComponentConfig,
  ContextConfig,
  FrontendToolConfig,
  HumanInTheLoopConfig,
  InterruptRendererConfig,
  LinkProps,
  LinkRendererConfig,
  MessageRendererConfig,
  RenderToolConfig,
  ToolRegistry,
  TriggerConfig,
} from '../core/registry/types.js';
export type { ThreadStore, ThreadSummary } from '../core/ports/thread-store.js';
export type { Draft, QueuedMessage, Turn, TurnPart } from '../core/view-model/types.js';
export type { Upload, UploadFunction } from '../core/uploads/types.js';
