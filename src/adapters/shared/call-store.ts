import type { Card } from '../../core/cards.js';
import type { AnyCallProps } from '../../core/props.js';
import type { Conversation } from '../../headless/conversation.js';
import type { ToolCall } from '../../core/tool-calls/tool-call.js';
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

export { detachedCall } from '../../core/tool-calls/detached-call.js';

export const callStore = (conversation: Conversation, call: ToolCall): Store<Card> =>
  throttledStore(
    () => conversation.card(call),
    (changed) => [call.subscribe(changed), conversation.on('registry', changed)],
  );

/** Reports the error of a card that is drawn outside a chat, where no element would report it. */
export function reportRendererError(conversation: Conversation, card: Card, error: unknown): void {
  if (!card.mayThrow) conversation.report('renderer-failed', `A card threw: ${messageOf(error)}`, error);
}
