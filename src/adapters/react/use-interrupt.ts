import {
  createElement,
  type ReactElement,
  type ReactNode,
  useEffect,
  useMemo,
  useRef,
  useState,
  useSyncExternalStore,
} from 'react';
import { reportRendererError } from '../shared/call-store.js';
import { toMountable } from '../shared/registration.js';
import {
  toInterruptEvent,
  type InterruptCard,
  interruptStore,
  runHandler,
  type Untyped,
  toHandlerProps,
} from '../shared/interrupts.js';
import type { Conversation } from '../../headless/conversation.js';
import type { InterruptProps } from '../../core/props.js';
import { CardBoundary, draw } from './card.js';
import { useConversation, useProviderContext } from './context.js';
import type { InterruptConfig } from './types.js';
import { useLatest, useRenderer } from './use-registration.js';

const NO_CARDS: InterruptCard[] = [];
const getNoCards = (): InterruptCard[] => NO_CARDS;
const subscribeToNothing = () => () => {};

function useOpenInterrupts(conversation: Conversation | undefined): InterruptCard[] {
  const store = useMemo(() => conversation && interruptStore(conversation), [conversation]);
  return useSyncExternalStore(store?.subscribe ?? subscribeToNothing, store?.get ?? getNoCards, getNoCards);
}

interface InterruptViewProps {
  config: InterruptConfig;
  own: InterruptProps;
  conversation: Conversation;
}

function InterruptView({ config, own, conversation }: InterruptViewProps): ReactNode {
  const props = toHandlerProps(own, useOpenInterrupts(conversation));
  const [result, setResult] = useState<unknown>(null);
  const started = useRef(false);
  useEffect(() => {
    // The ref keeps StrictMode's second run of the effect from calling the handler again.
    if (started.current) return;
    started.current = true;
    void runHandler(config, props, conversation).then((value) => setResult(() => value));
  });
  return draw(config.render, { ...props, result });
}

/** Draws the agent's interrupts while the component is mounted. With `renderInChat: false` it returns the first. */
export function useInterrupt<Value = Untyped, Result = Untyped>(
  config: InterruptConfig<Value, Result>,
  deps: readonly unknown[] = [],
): ReactElement | null {
  const { reason, agentId, enabled, renderInChat = true } = config;
  const { registry } = useProviderContext('useInterrupt').provider;
  const latest = useLatest(config);
  const renderer = useRenderer((own: InterruptProps, conversation) =>
    renderInChat ? createElement(InterruptView, { config, own, conversation }) : null,
  );
  const render = toMountable(config.render, renderer) as typeof renderer;
  useEffect(
    () =>
      registry.registerInterruptRenderer({
        reason,
        agentId,
        render,
        enabled: enabled && ((interrupt) => latest.current.enabled?.(toInterruptEvent(interrupt)) ?? true),
      }),
    [registry, reason, agentId, render, !enabled, ...deps],
  );

  const conversation = useConversation('useInterrupt', agentId, !renderInChat);
  const card = useOpenInterrupts(renderInChat ? undefined : conversation).find(
    (open) => open.render === renderer,
  );
  if (!card) return null;
  return createElement(
    CardBoundary,
    {
      key: card.props.interrupt.id,
      resetKey: card,
      onError: (error) => reportRendererError(conversation, card, error),
    },
    createElement(InterruptView, { config, own: card.props, conversation }),
  );
}
