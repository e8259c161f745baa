import {
  createElement,
  memo,
  type ReactElement,
  type ReactNode,
  useCallback,
  useMemo,
  useSyncExternalStore,
} from 'react';
import {
  callStore,
  type CallToRender,
  detachedCall,
  type FallbackProps,
  reportThrow,
} from '../shared/call-store.js';
import { Renderer } from '../shared/outlet.js';
import type { Conversation } from '../../headless/conversation.js';
import type { ToolCall } from '../../core/thread/tool-call.js';
import { Boundary, draw, LatestView } from './card.js';
import { useProvided } from './context.js';
import type { Render } from './types.js';

interface Options {
  /** Stands in for the chat's built-in card: for a call with no renderer, and one whose renderer threw. */
  fallback?: Render<FallbackProps>;
}

interface CallProps extends Options {
  conversation: Conversation;
  call: ToolCall;
}

const Call = memo(function Call({ conversation, call, fallback }: CallProps): ReactNode {
  const store = useMemo(() => callStore(conversation, call), [conversation, call]);
  const card = useSyncExternalStore(store.subscribe, store.get, store.get);
  const standIn = createElement(
    Boundary,
    { attempt: card, onError: (error) => reportThrow(conversation, card, error), key: 'fallback' },
    draw(fallback, card.props),
  );
  if (!(card.render instanceof Renderer)) return standIn;
  const { key, view } = card.render;
  return createElement(
    Boundary,
    { attempt: card, onError: (error) => reportThrow(conversation, card, error), key, fallback: standIn },
    createElement(LatestView, { view, input: card.input, conversation }),
  );
});

function FoundCall({ toolCall, toolMessage, fallback }: CallToRender & Options): ReactNode {
  const { provider, agentId } = useProvided('useRenderToolCall');
  const conversation = provider.conversationOf(toolCall.id) ?? provider.conversation(agentId);
  const live = conversation.call(toolCall.id);
  const call = useMemo(
    () => live ?? detachedCall({ toolCall, toolMessage }),
    [live, toolCall.function.arguments, toolMessage?.content, toolMessage?.error],
  );
  return createElement(Call, { conversation, call, fallback });
}

/** Returns a function that gives the card of a tool call, for a transcript that the host draws itself. */
export function useRenderToolCall({ fallback }: Options = {}): (call: CallToRender) => ReactElement {
  useProvided('useRenderToolCall');
  return useCallback(
    ({ toolCall, toolMessage }) =>
      createElement(FoundCall, { key: toolCall.id, toolCall, toolMessage, fallback }),
    [fallback],
  );
}
