import type { ReactElement } from 'react';
import type { Untyped } from '../shared/interrupts.js';
import { type InterruptConfig, useInterrupt as useInterruptAnywhere } from '../react/use-interrupt.js';

export { ToolCallStatus } from '../../core/props.js';
export { CopilotKitProvider, defineToolCallRenderer } from '../react/provider.js';
export {
  useAgentContext,
  useComponent,
  useDefaultRenderTool,
  useFrontendTool,
  useHumanInTheLoop,
  useRenderTool,
} from '../react/tool-hooks.js';
export { useAgent } from '../react/use-agent.js';
export { useRenderToolCall } from '../react/use-render-tool-call.js';

export type { InterruptRenderProps } from '../shared/interrupts.js';
export type { HumanInTheLoopProps, ToolCallProps, ToolErrorProps } from '../../core/props.js';
export type { ReactFrontendTool, ReactHumanInTheLoop, RenderToolProps } from '../react/types.js';

/** Returns the card of the first open interrupt, as there is no chat to draw it in. */
export function useInterrupt<Value = Untyped, Result = Untyped>(
  config: InterruptConfig<Value, Result>,
  deps?: readonly unknown[],
): ReactElement | null {
  return useInterruptAnywhere({ ...config, renderInChat: false }, deps);
}
