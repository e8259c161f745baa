import {
  createElement,
  forwardRef,
  type HTMLAttributes,
  type ReactNode,
  useContext,
  useImperativeHandle,
  useRef,
  useState,
} from 'react';
import { ChatBinding, OPTION_NAMES, tagAttributes } from '../shared/chat-binding.js';
import type { ChatListeners, ChatOptions } from '../shared/chat-types.js';
import { PortalList } from '../shared/portals.js';
import type { CopilotChat as ChatElement } from '../../elements/chat/chat.js';
import { CHAT_EVENTS } from '../../elements/options.js';
import { Cards } from './card-list.js';
import { ProviderContext } from './context.js';
import { useIsomorphicLayoutEffect } from './use-isomorphic-layout-effect.js';
import { useLatest } from './use-registration.js';

/** Children go into the chat's slots, as in `<h2 slot="header">`. */
export interface CopilotChatProps extends ChatOptions, ChatListeners, HTMLAttributes<ChatElement> {}

const listenerName = (type: string): keyof ChatListeners =>
  `on-${type}`.replace(/-(.)/g, (_, letter: string) => letter.toUpperCase()) as keyof ChatListeners;

/** The props that are not passed on to the element as attributes. */
const HANDLED_PROPS = new Set<string>([
  ...OPTION_NAMES,
  ...CHAT_EVENTS.map(listenerName),
  'children',
  'className',
]);

/** `<copilot-chat>`, with the cards of the hooks drawn by this tree. Its ref is the element. */
export const CopilotChat = forwardRef<ChatElement, CopilotChatProps>(function CopilotChat(props, ref) {
  const context = useContext(ProviderContext);
  const element = useRef<ChatElement>(null);
  const binding = useRef<ChatBinding>(undefined);
  const latestProps = useLatest(props);
  const [portals] = useState(() => new PortalList<ReactNode>());

  useIsomorphicLayoutEffect(() => {
    const chat = element.current!;
    const listeners = new AbortController();
    for (const type of CHAT_EVENTS) {
      const name = listenerName(type);
      chat.addEventListener(type, (event) => latestProps.current[name]?.(event as never), {
        signal: listeners.signal,
      });
    }
    portals.attach(chat);
    binding.current ??= new ChatBinding(chat);
    return () => {
      listeners.abort();
      binding.current?.release();
    };
  }, []);
  // Options are set in an effect, because React 18 and server rendering would turn them into attributes.
  useIsomorphicLayoutEffect(() => {
    binding.current?.update({ ...props, agentId: props.agentId || context?.agentId }, context?.provider);
  });
  useImperativeHandle(ref, () => element.current!, []);

  const attributes = Object.fromEntries(Object.entries(props).filter(([name]) => !HANDLED_PROPS.has(name)));
  return createElement(
    'copilot-chat',
    { ...attributes, ref: element, class: props.className, ...tagAttributes(props) },
    props.children,
    createElement(Cards, { portals }),
  );
});
