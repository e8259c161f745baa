import { defineElements } from './elements/define.js';

defineElements();

export { ToolCallStatus } from './core/props.js';
export { CopilotChat } from './elements/chat/chat.js';
export { registryContext } from './elements/context.js';
export { CopilotMarkdown } from './elements/markdown/markdown-element.js';
export { CopilotProvider } from './elements/provider.js';
export { RegistryController } from './elements/registry-controller.js';
export { CopilotToolRenderer } from './elements/tool-renderer.js';

export type {
  ActivityProps,
  ApprovalProps,
  ActivityRendererConfig,
  Agent,
  AgentEvent,
  ChatStatus,
  CodeProps,
  CodeRendererConfig,
  ComponentConfig,
  ContentPart,
  ContextConfig,
  Draft,
  ErrorCode,
  FrontendToolConfig,
  GroupProps,
  HandlerContext,
  HumanInTheLoopConfig,
  HumanInTheLoopProps,
  Interrupt,
  InterruptProps,
  InterruptRendererConfig,
  LinkProps,
  LinkRendererConfig,
  Message,
  MessageRendererConfig,
  Problem,
  QueuedMessage,
  RenderToolConfig,
  RunAgentInput,
  Suggestion,
  SuggestionSource,
  ThreadStore,
  ThreadSummary,
  ToolCallProps,
  ToolErrorProps,
  ToolRegistry,
  TriggerConfig,
  TriggerItem,
  Turn,
  TurnPart,
  Upload,
  UploadFunction,
  WarningCode,
} from './headless/index.js';
export type { ChatEventMap } from './elements/events.js';
export type { Labels } from './elements/labels.js';
export type { A2UIOptions, OpenGenerativeUIOptions, SandboxFunction } from './generative/options.js';
