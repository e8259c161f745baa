export { injectAgent, injectThreads } from './inject-signals.js';
export { provideMCPApps } from './mcp-apps.js';
export { provideCopilotKit } from './provide.js';
export {
  connectAgentContext,
  registerComponent,
  registerFrontendTool,
  registerHumanInTheLoop,
  registerRenderToolCall,
} from './register.js';
export {
  registerActivityRenderer,
  registerCodeRenderer,
  registerGroupRenderer,
  registerInterruptRenderer,
  registerLinkRenderer,
  registerMessageRenderer,
  registerTrigger,
} from './register-renderers.js';

export type { ApprovalProps } from '../../core/props.js';
export type { Suggestion, TriggerItem } from '../../core/composer/types.js';
export type { CodeProps, LinkProps } from '../../core/registry/types.js';
export type { ActivityProps, GroupProps, InterruptProps } from '../../core/props.js';
export type { Draft, QueuedMessage, Turn, TurnPart } from '../../core/view-model/types.js';
export type { Upload, UploadFunction } from '../../core/uploads/types.js';
export type { ThreadStore, ThreadSummary } from '../../core/ports/thread-store.js';
export type { SandboxFunction } from '../../generative/options.js';
export type { AngularToolCall, FrontendToolConfig, ToolRenderer } from './types.js';
