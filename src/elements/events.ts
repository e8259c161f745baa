import type { Conversation } from '../headless/conversation.js';
import type { MessagesReason } from '../core/events.js';
import type { ChatStatus, MessageContent } from '../core/props.js';
import type { UnknownArgs } from '../core/schema/types.js';
import type { Draft } from '../core/view-model/types.js';
import type { Problem, WarningCode } from '../protocol/problems.js';
import type { AgentEvent, Message } from '../protocol/types.js';
import { deepEqual } from '../util/json.js';

/** The events of `<copilot-chat>`. All of them bubble, and leave shadow roots. */
export interface ChatEventMap {
  'copilot-submit': CustomEvent<{ text: string; content: MessageContent }>;
  'copilot-status': CustomEvent<{ status: ChatStatus }>;
  'copilot-toggle': CustomEvent<{ open: boolean }>;
  'copilot-messages': CustomEvent<{
    readonly messages: Message[];
    threadId?: string;
    reason?: MessagesReason;
  }>;
  'copilot-state': CustomEvent<{ state: UnknownArgs }>;
  'copilot-draft': CustomEvent<{ draft: Draft }>;
  'copilot-thread': CustomEvent<{ threadId: string }>;
  'copilot-feedback': CustomEvent<{ messageId: string; value: 'up' | 'down' | null }>;
  'copilot-event': CustomEvent<{ event: AgentEvent }>;
  'copilot-error': CustomEvent<Problem>;
  'copilot-warning': CustomEvent<Problem<WarningCode>>;
}

declare global {
  // eslint-disable-next-line @typescript-eslint/no-empty-object-type -- It merges the names into the DOM's map.
  interface GlobalEventHandlersEventMap extends ChatEventMap {}
}

/** Fires an event. Returns `false` if a listener cancelled it. */
export function fire<Type extends keyof ChatEventMap>(
  target: EventTarget,
  type: Type,
  detail: ChatEventMap[Type]['detail'],
): boolean {
  const cancelable = type === 'copilot-submit';
  return target.dispatchEvent(new CustomEvent(type, { detail, bubbles: true, composed: true, cancelable }));
}

/** Fires `copilot-draft` when the text or the attachments differ, whoever changed them. */
function relayDraft(conversation: Conversation, target: EventTarget): () => void {
  let latest = conversation.draft;
  return conversation.on('change', () => {
    const { draft } = conversation;
    if (deepEqual(latest, draft)) return;
    latest = draft;
    fire(target, 'copilot-draft', { draft });
  });
}

/** Fires a conversation's events as DOM events, until the returned functions are called. */
export function relayEvents(conversation: Conversation, target: EventTarget): (() => void)[] {
  return [
    relayDraft(conversation, target),
    conversation.on('status', (status) => fire(target, 'copilot-status', { status })),
    conversation.on('state', (state) => fire(target, 'copilot-state', { state })),
    conversation.on('thread', (threadId) => fire(target, 'copilot-thread', { threadId })),
    conversation.on('event', (event) => fire(target, 'copilot-event', { event })),
    conversation.on('error', (problem) => fire(target, 'copilot-error', problem)),
    conversation.on('warning', (problem) => fire(target, 'copilot-warning', problem)),
    conversation.on('messages', ({ threadId, reason }) => {
      // Listing the messages walks the whole thread, so that is done only if a listener reads them.
      const readMessages = conversation.messagesReader();
      let messages: Message[] | undefined;
      fire(target, 'copilot-messages', {
        threadId,
        reason,
        get messages() {
          messages ??= readMessages();
          return messages;
        },
      });
    }),
  ];
}
