import type { Card } from '../../core/cards.js';
import type { AnyCallProps } from '../../core/props.js';
import type { Conversation } from '../../headless/conversation.js';
import { ToolCall } from '../../core/thread/tool-call.js';
import { messageOf } from '../../protocol/problems.js';
import type { ToolMessage, WireToolCall } from '../../protocol/types.js';
import { throttledStore, type Store } from './throttled-store.js';

/** What the function of `useRenderToolCall` takes. */
export interface CallToRender {
  toolCall: WireToolCall;
  /** Only read for a call that is in none of the provider's conversations. */
  toolMessage?: ToolMessage;
}

/** What `fallback` is given: a call in any state, with `error` if it failed or was cancelled. */
export type FallbackProps = AnyCallProps;

/** An entry for a call that the host brought along, such as one from its own archive. */
export function detachedCall({ toolCall, toolMessage }: CallToRender): ToolCall {
  const call = new ToolCall(toolCall.id, { id: toolCall.id, role: 'assistant' });
  Object.assign(call, { id: toolCall.id, name: toolCall.function.name });
  call.setArguments(toolCall.function.arguments);
  if (toolMessage) call.setResult(toolMessage);
  else if (call.parsed.error) {
    call.startArguments();
    call.appendArguments(toolCall.function.arguments);
  }
  return call;
}

export const callStore = (conversation: Conversation, call: ToolCall): Store<Card> =>
  throttledStore(
    () => conversation.card(call),
    (changed) => [call.subscribe(changed), conversation.on('registry', changed)],
  );

/** Reports the error of a card that is drawn outside a chat, where no element would report it. */
export function reportRendererError(conversation: Conversation, card: Card, error: unknown): void {
  if (!card.mayThrow) conversation.report('renderer-failed', `A card threw: ${messageOf(error)}`, error);
}
