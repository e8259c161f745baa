import {
  createElement,
  memo,
  type ReactElement,
  type ReactNode,
  useCallback,
  useMemo,
  useSyncExternalStore,
} from 'react';
import { callStore, type CallToRender, detachedCall, reportRendererError } from '../shared/call-store.js';
import { PortalRenderer } from '../shared/portals.js';
import type { Conversation } from '../../headless/conversation.js';
import type { ToolCall } from '../../core/tool-calls/tool-call.js';
import { CardBoundary, draw, RendererView } from './card.js';
import { useProviderContext } from './context.js';
import type { RenderToolCallOptions } from './types.js';

interface CallProps extends RenderToolCallOptions {
  conversation: Conversation;
  call: ToolCall;
}

const Call = memo(function Call({ conversation, call, fallback }: CallProps): ReactNode {
  const store = useMemo(() => callStore(conversation, call), [conversation, call]);
  const card = useSyncExternalStore(store.subscribe, store.get, store.get);
  const fallbackCard = createElement(
    CardBoundary,
    { resetKey: card, onError: (error) => reportRendererError(conversation, card, error), key: 'fallback' },
    draw(fallback, card.props),
  );
  if (!(card.render instanceof PortalRenderer)) return fallbackCard;
  const { key, view } = card.render;
  return createElement(
    CardBoundary,
    {
      resetKey: card,
      onError: (error) => reportRendererError(conversation, card, error),
      key,
      fallback: fallbackCard,
    },
    createElement(RendererView, { view, input: card.input, conversation }),
  );
});

/** Looks the call up in the provider's conversations, or else builds one from the props. */
function CallLookup({ toolCall, toolMessage, fallback }: CallToRender & RenderToolCallOptions): ReactNode {
  const { provider, agentId } = useProviderContext('useRenderToolCall');
  const conversation = provider.conversationOf(toolCall.id) ?? provider.conversation(agentId);
  const live = conversation.call(toolCall.id);
  const call = useMemo(
    () => live ?? detachedCall({ toolCall, toolMessage }),
    [live, toolCall.function.arguments, toolMessage?.content, toolMessage?.error],
  );
  return createElement(Call, { conversation, call, fallback });
}

/** Returns a function that gives the card of a tool call, for a transcript that the host draws itself. */
export function useRenderToolCall({ fallback }: RenderToolCallOptions = {}): (
  call: CallToRender,
) => ReactElement {
  useProviderContext('useRenderToolCall');
  return useCallback(
    ({ toolCall, toolMessage }) =>
      createElement(CallLookup, { key: toolCall.id, toolCall, toolMessage, fallback }),
    [fallback],
  );
}
