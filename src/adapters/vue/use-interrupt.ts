import {
  computed,
  type ComputedRef,
  defineComponent,
  h,
  shallowRef,
  type VNode,
  type VNodeChild,
  watch,
} from 'vue';
import { reportRendererError } from '../shared/call-store.js';
import { toMountable } from '../shared/registration.js';
import {
  toInterruptEvent,
  interruptStore,
  runHandler,
  type Untyped,
  toHandlerProps,
} from '../shared/interrupts.js';
import { PortalRenderer, type View } from '../shared/portals.js';
import { ValueStore } from '../shared/value-store.js';
import type { Conversation } from '../../headless/conversation.js';
import type { InterruptProps } from '../../core/props.js';
import { Card } from './card.js';
import { useProviderContext, useStore } from './context.js';
import { draw } from './draw.js';
import type { Deps, InterruptConfig } from './types.js';
import { useConversation } from './use-agent.js';

const InterruptView = defineComponent(
  (props: { config: () => InterruptConfig; own: InterruptProps; conversation: Conversation }) => {
    const open = useStore(() => interruptStore(props.conversation));
    const result = shallowRef<unknown>(null);
    const handled = runHandler(props.config(), toHandlerProps(props.own, open.value), props.conversation);
    void handled.then((value) => {
      result.value = value;
    });
    return () =>
      draw(props.config().render, { ...toHandlerProps(props.own, open.value), result: result.value });
  },
  { name: 'CopilotInterrupt', props: ['config', 'own', 'conversation'] },
);

/** Draws the agent's interrupts until the owning scope ends. With `renderInChat: false` the ref holds the first. */
export function useInterrupt<Value = Untyped, Result = Untyped>(
  config: InterruptConfig<Value, Result>,
  deps: Deps = [],
): ComputedRef<VNode | null> {
  const { registry } = useProviderContext('useInterrupt').provider;
  const inChat = config.renderInChat ?? true;
  const renderer = new PortalRenderer<VNodeChild>(() => null);
  // Outside the chat the registered renderer stays empty, and only claims the interrupts.
  const view = inChat ? renderer.view : new ValueStore<View<VNodeChild>>(() => null);
  watch(
    [() => config.reason, () => config.agentId, ...deps],
    (_values, _previous, onCleanup) => {
      const current = (): InterruptConfig => config;
      view.set((own: InterruptProps, conversation) =>
        h(InterruptView, { config: current, own, conversation }),
      );
      onCleanup(
        registry.registerInterruptRenderer({
          reason: config.reason,
          agentId: config.agentId,
          render: toMountable(config.render, renderer) as typeof renderer,
          enabled: config.enabled && ((interrupt) => config.enabled?.(toInterruptEvent(interrupt)) ?? true),
        }),
      );
    },
    { immediate: true },
  );
  if (inChat) return computed(() => null);

  const conversation = useConversation('useInterrupt', () => config.agentId);
  const open = useStore(() => interruptStore(conversation.value));
  return computed(() => {
    const card = open.value.find(({ render }) => render === renderer);
    if (!card) return null;
    const fail = (error: unknown): void => reportRendererError(conversation.value, card, error);
    return h(Card, {
      key: card.props.interrupt.id,
      view,
      latest: card,
      conversation: conversation.value,
      fail,
    });
  });
}
