import { computed, defineComponent, h, type VNode, type VNodeChild } from 'vue';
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
import { Card } from './card.js';
import { useProvided, useStore } from './context.js';
import { draw } from './draw.js';
import type { Render } from './types.js';

interface Options {
  /** Stands in for the chat's built-in card: for a call with no renderer, and one whose renderer threw. */
  fallback?: Render<FallbackProps>;
}

interface CallProps extends CallToRender, Options {
  conversation: Conversation;
  live?: ToolCall;
}

const Call = defineComponent(
  (props: CallProps) => {
    const call = computed(() => props.live ?? detachedCall(props));
    const card = useStore(() => callStore(props.conversation, call.value));
    const fail = (error: unknown): void => reportThrow(props.conversation, card.value, error);
    return () => {
      const { render, props: callProps } = card.value;
      const fallback = (): VNodeChild => draw(props.fallback, callProps);
      if (!(render instanceof Renderer)) return fallback();
      const { key, view } = render;
      return h(Card, { key, view, latest: card.value, conversation: props.conversation, fail }, fallback);
    };
  },
  { name: 'CopilotToolCall', props: ['toolCall', 'toolMessage', 'fallback', 'conversation', 'live'] },
);

/** Returns a function that gives the card of a tool call, for a transcript that the host draws itself. */
export function useRenderToolCall({ fallback }: Options = {}): (call: CallToRender) => VNode {
  const { provider, agentId } = useProvided('useRenderToolCall');
  return ({ toolCall, toolMessage }) => {
    const conversation = provider.conversationOf(toolCall.id) ?? provider.conversation(agentId.value);
    const live = conversation.call(toolCall.id);
    return h(Call, { key: toolCall.id, toolCall, toolMessage, fallback, conversation, live });
  };
}
