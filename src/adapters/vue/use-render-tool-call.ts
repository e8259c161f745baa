import { computed, defineComponent, h, type VNode, type VNodeChild } from 'vue';
import { callStore, type CallToRender, detachedCall, reportRendererError } from '../shared/call-store.js';
import { PortalRenderer } from '../shared/portals.js';
import type { Conversation } from '../../headless/conversation.js';
import type { ToolCall } from '../../core/tool-calls/tool-call.js';
import { Card } from './card.js';
import { useProviderContext, useStore } from './context.js';
import { draw } from './draw.js';
import type { RenderToolCallOptions } from './types.js';

interface CallProps extends CallToRender, RenderToolCallOptions {
  conversation: Conversation;
  live?: ToolCall;
}

const Call = defineComponent(
  (props: CallProps) => {
    const call = computed(() => props.live ?? detachedCall(props));
    const card = useStore(() => callStore(props.conversation, call.value));
    const fail = (error: unknown): void => reportRendererError(props.conversation, card.value, error);
    return () => {
      const { render, props: callProps } = card.value;
      const fallback = (): VNodeChild => draw(props.fallback, callProps);
      if (!(render instanceof PortalRenderer)) return fallback();
      const { key, view } = render;
      return h(Card, { key, view, latest: card.value, conversation: props.conversation, fail }, fallback);
    };
  },
  { name: 'CopilotToolCall', props: ['toolCall', 'toolMessage', 'fallback', 'conversation', 'live'] },
);

/** Returns a function that gives the card of a tool call, for a transcript that the host draws itself. */
export function useRenderToolCall({ fallback }: RenderToolCallOptions = {}): (call: CallToRender) => VNode {
  const { provider, agentId } = useProviderContext('useRenderToolCall');
  return ({ toolCall, toolMessage }) => {
    const conversation = provider.conversationOf(toolCall.id) ?? provider.conversation(agentId.value);
    const live = conversation.call(toolCall.id);
    return h(Call, { key: toolCall.id, toolCall, toolMessage, fallback, conversation, live });
  };
}
