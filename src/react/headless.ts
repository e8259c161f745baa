// What React and React Native have in common. Nothing that it reaches may use the DOM.
export { ToolCallStatus } from '../core/props.js';
export { defineToolCallRenderer } from './provider.js';
export {
  useAgentContext,
  useComponent,
  useDefaultRenderTool,
  useFrontendTool,
  useHumanInTheLoop,
  useRenderTool,
} from './tool-hooks.js';
export { useAgent } from './use-agent.js';
export { useRenderToolCall } from './use-render-tool-call.js';

export type { InterruptRenderProps } from '../adapter/interrupts.js';
export type { HumanInTheLoopProps, ToolCallProps, ToolErrorProps } from '../core/props.js';
export type { ReactFrontendTool, ReactHumanInTheLoop, RenderToolProps } from './types.js';
