// The names of the chat's options, events and slots. The adapters pass on whatever is listed here.
import type { ChatEventMap } from './events.js';

export type Layout = 'inline' | 'popup' | 'sidebar';

/** The properties that a provider has in common with a chat, each with its attribute if it has one. */
export const SHARED_OPTIONS = {
  agentUrl: 'agent-url',
  protocol: 'protocol',
  resume: 'resume',
  runtimeUrl: 'runtime-url',
  agentId: 'agent-id',
  agent: false,
  headers: false,
  credentials: 'credentials',
  fetch: false,
  forwardedProps: false,
  persist: 'persist',
  threadStore: false,
  upload: false,
  forkThreads: 'fork-threads',
  maxFollowUps: 'max-follow-ups',
  toolCallDisplay: 'tool-call-display',
  locale: 'locale',
  mediaOrigins: 'media-origins',
  a2ui: 'a2ui',
  openGenerativeUI: 'open-generative-ui',
  mcpApps: 'mcp-apps',
  sandboxUrl: 'sandbox-url',
} as const;

/** The rest of a chat's settable properties. */
export const VIEW_OPTIONS = {
  threadId: 'thread-id',
  messages: false,
  state: false,
  draft: false,
  layout: 'layout',
  open: 'open',
  threadList: 'thread-list',
  allowAttachments: 'allow-attachments',
  feedback: 'feedback',
  suggestions: false,
  labels: false,
  showSteps: 'show-steps',
  headingLevel: 'heading-level',
  math: 'math',
} as const;

export type SharedOptionName = keyof typeof SHARED_OPTIONS;
export type ChatOptionName = SharedOptionName | keyof typeof VIEW_OPTIONS;

export const CHAT_EVENTS = [
  'copilot-submit',
  'copilot-status',
  'copilot-toggle',
  'copilot-messages',
  'copilot-state',
  'copilot-draft',
  'copilot-thread',
  'copilot-feedback',
  'copilot-event',
  'copilot-error',
  'copilot-warning',
] as const satisfies readonly (keyof ChatEventMap)[];

export const CHAT_SLOTS = [
  'header',
  'empty',
  'footer',
  'composer-top',
  'composer-start',
  'composer-end',
] as const;

/** Whether a layout sits over the page, behind a launcher. */
export const isFloating = (layout: Layout | undefined): boolean => layout === 'popup' || layout === 'sidebar';

/** Whether an option that takes a boolean or a value is on. Only `false`, `null` and `undefined` are off. */
export const isOn = (value: unknown): boolean => (value ?? false) !== false;
