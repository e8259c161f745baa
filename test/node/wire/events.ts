// Shorthands for raw AG-UI events and messages. They take any value, so that a test can get a field wrong.
import type { AgentEvent } from '../../../src/headless/index.js';

export const STARTED = { type: 'RUN_STARTED', threadId: 'thread', runId: 'run' };
export const FINISHED = { type: 'RUN_FINISHED', threadId: 'thread', runId: 'run' };

/** The events of a run that finishes well. */
export const run = (...events: unknown[]) => [STARTED, ...events.flat(), FINISHED];

export const textStart = (messageId: unknown, more?: object) => ({
  type: 'TEXT_MESSAGE_START',
  messageId,
  ...more,
});
export const content = (messageId: unknown, delta: unknown) => ({
  type: 'TEXT_MESSAGE_CONTENT',
  messageId,
  delta,
});
export const textEnd = (messageId: unknown) => ({ type: 'TEXT_MESSAGE_END', messageId });
export const text = (id: unknown, words: string): AgentEvent[] => [
  textStart(id),
  content(id, words),
  textEnd(id),
];

export const reasoning = (messageId: string, delta: string): AgentEvent[] => [
  { type: 'REASONING_START', messageId },
  { type: 'REASONING_MESSAGE_START', messageId, role: 'reasoning' },
  { type: 'REASONING_MESSAGE_CONTENT', messageId, delta },
  { type: 'REASONING_MESSAGE_END', messageId },
  { type: 'REASONING_END', messageId },
];

export const start = (toolCallId: unknown, toolCallName: unknown, parentMessageId?: unknown) => ({
  type: 'TOOL_CALL_START',
  toolCallId,
  toolCallName,
  parentMessageId,
});
export const args = (toolCallId: unknown, delta: unknown) => ({ type: 'TOOL_CALL_ARGS', toolCallId, delta });
export const end = (toolCallId: unknown) => ({ type: 'TOOL_CALL_END', toolCallId });
export const call = (id: unknown, name: string, json = '{}', parent?: unknown): AgentEvent[] => [
  start(id, name, parent),
  args(id, json),
  end(id),
];
export const result = (toolCallId: string, content: unknown, messageId = `r-${toolCallId}`) => ({
  type: 'TOOL_CALL_RESULT',
  messageId,
  toolCallId,
  content,
});

export const state = (snapshot: unknown) => ({ type: 'STATE_SNAPSHOT', snapshot });
export const patch = (...delta: unknown[]) => ({ type: 'STATE_DELTA', delta });
export const activity = (messageId: string, content: unknown, more?: object) => ({
  type: 'ACTIVITY_SNAPSHOT',
  messageId,
  activityType: 'plan',
  content,
  ...more,
});
export const activityPatch = (messageId: string, ...patch: unknown[]) => ({
  type: 'ACTIVITY_DELTA',
  messageId,
  activityType: 'plan',
  patch,
});
export const snapshot = (...messages: unknown[]) => ({ type: 'MESSAGES_SNAPSHOT', messages });

type Call = [id: string, name: string, json: string];

export const assistant = (id: string, content: string | undefined, ...calls: Call[]) => ({
  id,
  role: 'assistant' as const,
  ...(content !== undefined && { content }),
  ...(calls.length > 0 && {
    toolCalls: calls.map(([id, name, json]) => ({
      id,
      type: 'function' as const,
      function: { name, arguments: json },
    })),
  }),
});
export const tool = (toolCallId: string, content: string, id = `r-${toolCallId}`) => ({
  id,
  role: 'tool' as const,
  toolCallId,
  content,
});

export const toSse = (events: unknown[]) =>
  events.map((event) => `data: ${JSON.stringify(event)}\n\n`).join('');
