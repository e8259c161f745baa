'use client';

import type { ReactElement } from 'react';
import type { AppOptions } from '../shared/chat-types.js';
import './jsx.js';
import { CopilotKitProvider as HeadlessProvider, type ProviderProps } from './provider.js';

export { ToolCallStatus } from '../../core/props.js';
export { CopilotChat, type CopilotChatProps } from './chat.js';
export { defineToolCallRenderer } from './provider.js';
export {
  useAgentContext,
  useComponent,
  useDefaultRenderTool,
  useFrontendTool,
  useHumanInTheLoop,
  useRenderTool,
} from './tool-hooks.js';
export { useConfigureSuggestions, useTrigger } from './composer-hooks.js';
export {
  useActivityRenderer,
  useCodeRenderer,
  useGroupRenderer,
  useLinkRenderer,
  useMessageRenderer,
} from './renderer-hooks.js';
export { useAgent } from './use-agent.js';
export { useInterrupt } from './use-interrupt.js';
export { useRenderToolCall } from './use-render-tool-call.js';
export { useThreads } from './use-threads.js';

export type { RenderToolProps } from '../shared/hook-configs.js';
export type { InterruptRenderProps } from '../shared/interrupts.js';
export type { ApprovalProps, HumanInTheLoopProps, ToolCallProps, ToolErrorProps } from '../../core/props.js';
export type { Suggestion, TriggerItem } from '../../core/composer/types.js';
export type { CodeProps, LinkProps } from '../../core/registry/types.js';
export type { ActivityProps, GroupProps } from '../../core/props.js';
export type { Draft, QueuedMessage, Turn, TurnPart } from '../../core/view-model/types.js';
export type { Upload, UploadFunction } from '../../core/uploads/types.js';
export type { ThreadStore, ThreadSummary } from '../../core/ports/thread-store.js';
export type { SandboxFunction } from '../../generative/options.js';
export type { ReactFrontendTool, ReactHumanInTheLoop } from './types.js';

/** Holds the registry, the options and the conversations that the hooks and chats below it share. */
export const CopilotKitProvider: (props: ProviderProps & AppOptions) => ReactElement = HeadlessProvider;
