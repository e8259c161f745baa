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
import { reportThrow } from '../shared/call-store.js';
import { standIn } from '../shared/configs.js';
import {
  eventOf,
  type InterruptCard,
  type InterruptOptions,
  type InterruptRenderProps,
  interruptStore,
  runHandler,
  type Untyped,
  withOthers,
} from '../shared/interrupts.js';
import type { Conversation } from '../../headless/conversation.js';
import type { InterruptProps } from '../../core/props.js';
import { Boundary, draw } from './card.js';
import { useConversation, useProvided } from './context.js';
import type { Render } from './types.js';
import { useLatest, useRenderer } from './use-registration.js';

export interface InterruptConfig<Value = Untyped, Result = Untyped> extends InterruptOptions<Value, Result> {
  render: Render<InterruptRenderProps<Value, Result>>;
}

const NONE: InterruptCard[] = [];
const none = (): InterruptCard[] => NONE;
const never = () => () => {};

function useOpenInterrupts(conversation: Conversation | undefined): InterruptCard[] {
  const store = useMemo(() => conversation && interruptStore(conversation), [conversation]);
  return useSyncExternalStore(store?.subscribe ?? never, store?.get ?? none, none);
}

interface QuestionProps {
  config: InterruptConfig;
  own: InterruptProps;
  conversation: Conversation;
}

function Question({ config, own, conversation }: QuestionProps): ReactNode {
  const props = withOthers(own, useOpenInterrupts(conversation));
  const [result, setResult] = useState<unknown>(null);
  const started = useRef(false);
  useEffect(() => {
    if (!started.current)
      void runHandler(config, props, conversation).then((value) => setResult(() => value));
    started.current = true;
  });
  return draw(config.render, { ...props, result });
}

/** Draws the agent's interrupts while the component is mounted. With `renderInChat: false` it returns the first. */
export function useInterrupt<Value = Untyped, Result = Untyped>(
  config: InterruptConfig<Value, Result>,
  deps: readonly unknown[] = [],
): ReactElement | null {
  const { reason, agentId, enabled, renderInChat = true } = config;
  const { registry } = useProvided('useInterrupt').provider;
  const latest = useLatest(config);
  const renderer = useRenderer((own: InterruptProps, conversation) =>
    renderInChat ? createElement(Question, { config, own, conversation }) : null,
  );
  const render = standIn(config.render, renderer) as typeof renderer;
  useEffect(
    () =>
      registry.registerInterruptRenderer({
        reason,
        agentId,
        render,
        enabled: enabled && ((interrupt) => latest.current.enabled?.(eventOf(interrupt)) ?? true),
      }),
    [registry, reason, agentId, render, !enabled, ...deps],
  );

  const conversation = useConversation('useInterrupt', agentId, !renderInChat);
  const card = useOpenInterrupts(renderInChat ? undefined : conversation).find(
    (open) => open.render === renderer,
  );
  if (!card) return null;
  return createElement(
    Boundary,
    {
      key: card.props.interrupt.id,
      attempt: card,
      onError: (error) => reportThrow(conversation, card, error),
    },
    createElement(Question, { config, own: card.props, conversation }),
  );
}
