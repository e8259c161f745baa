import type { ReactElement } from 'react';
import type { Untyped } from '../shared/interrupts.js';
import type { InterruptConfig } from '../react/types.js';
import { useInterrupt as useReactInterrupt } from '../react/use-interrupt.js';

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
export { useConfigureSuggestions, useTrigger } from '../react/composer-hooks.js';
export {
  useActivityRenderer,
  useCodeRenderer,
  useGroupRenderer,
  useLinkRenderer,
  useMessageRenderer,
} from '../react/renderer-hooks.js';
export { useAgent } from '../react/use-agent.js';
export { useRenderToolCall } from '../react/use-render-tool-call.js';
export { useThreads } from '../react/use-threads.js';

export type { RenderToolProps } from '../shared/hook-configs.js';
export type { InterruptRenderProps } from '../shared/interrupts.js';
export type { ApprovalProps, HumanInTheLoopProps, ToolCallProps, ToolErrorProps } from '../../core/props.js';
export type { Suggestion, TriggerItem } from '../../core/composer/types.js';
export type { CodeProps, LinkProps } from '../../core/registry/types.js';
export type { ActivityProps, GroupProps } from '../../core/props.js';
export type { Draft, QueuedMessage, Turn, TurnPart } from '../../core/view-model/types.js';
export type { Upload, UploadFunction } from '../../core/uploads/types.js';
export type { ThreadStore, ThreadSummary } from '../../core/ports/thread-store.js';
export type { ReactFrontendTool, ReactHumanInTheLoop } from '../react/types.js';

/** Returns the card of the first open interrupt. With `renderInChat: true`, the native `CopilotChat` draws it instead. */
export function useInterrupt<Value = Untyped, Result = Untyped>(
  config: InterruptConfig<Value, Result>,
  deps?: readonly unknown[],
): ReactElement | null {
  return useReactInterrupt({ ...config, renderInChat: config.renderInChat ?? false }, deps);
}
