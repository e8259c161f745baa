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
import { reportThrow } from '../shared/call-store.js';
import { standIn } from '../shared/configs.js';
import {
  eventOf,
  type InterruptOptions,
  type InterruptRenderProps,
  interruptStore,
  runHandler,
  type Untyped,
  withOthers,
} from '../shared/interrupts.js';
import { Cell, Renderer, type View } from '../shared/outlet.js';
import type { Conversation } from '../../headless/conversation.js';
import type { InterruptProps } from '../../core/props.js';
import { Card } from './card.js';
import { useProvided, useStore } from './context.js';
import { draw } from './draw.js';
import type { Deps, Render } from './types.js';
import { useConversation } from './use-agent.js';

interface InterruptConfig<Value = Untyped, Result = Untyped> extends InterruptOptions<Value, Result> {
  render: Render<InterruptRenderProps<Value, Result>>;
}

const Question = defineComponent(
  (props: { config: () => InterruptConfig; own: InterruptProps; conversation: Conversation }) => {
    const open = useStore(() => interruptStore(props.conversation));
    const result = shallowRef<unknown>(null);
    const handled = runHandler(props.config(), withOthers(props.own, open.value), props.conversation);
    void handled.then((value) => (result.value = value));
    return () => draw(props.config().render, { ...withOthers(props.own, open.value), result: result.value });
  },
  { name: 'CopilotInterrupt', props: ['config', 'own', 'conversation'] },
);

/** Draws the agent's interrupts until the owning scope ends. With `renderInChat: false` the ref holds the first. */
export function useInterrupt<Value = Untyped, Result = Untyped>(
  config: InterruptConfig<Value, Result>,
  deps: Deps = [],
): ComputedRef<VNode | null> {
  const { registry } = useProvided('useInterrupt').provider;
  const inChat = config.renderInChat ?? true;
  const renderer = new Renderer<VNodeChild>(() => null);
  const view = inChat ? renderer.view : new Cell<View<VNodeChild>>(() => null);
  watch(
    [() => config.reason, () => config.agentId, ...deps],
    (_values, _previous, onCleanup) => {
      const current = (): InterruptConfig => config;
      view.set((own: InterruptProps, conversation) => h(Question, { config: current, own, conversation }));
      onCleanup(
        registry.registerInterruptRenderer({
          reason: config.reason,
          agentId: config.agentId,
          render: standIn(config.render, renderer) as typeof renderer,
          enabled: config.enabled && ((interrupt) => config.enabled?.(eventOf(interrupt)) ?? true),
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
    const fail = (error: unknown): void => reportThrow(conversation.value, card, error);
    return h(Card, {
      key: card.props.interrupt.id,
      view,
      latest: card,
      conversation: conversation.value,
      fail,
    });
  });
}
