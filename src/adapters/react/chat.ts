import {
  createElement,
  forwardRef,
  type HTMLAttributes,
  memo,
  type ReactNode,
  useContext,
  useEffect,
  useImperativeHandle,
  useLayoutEffect,
  useRef,
  useState,
  useSyncExternalStore,
} from 'react';
import { createPortal } from 'react-dom';
import { ChatBinding, OPTION_NAMES } from '../shared/chat-binding.js';
import type { ChatListeners, ChatOptions } from '../shared/chat-types.js';
import { Outlet, type Portal } from '../shared/outlet.js';
import type { CopilotChat as ChatElement } from '../../elements/chat/chat.js';
import { CHAT_EVENTS } from '../../elements/options.js';
import { Boundary, LatestView } from './card.js';
import { ProviderContext } from './context.js';
import { useLatest } from './use-registration.js';

/** Children go into the chat's slots, as in `<h2 slot="header">`. */
export interface CopilotChatProps extends ChatOptions, ChatListeners, HTMLAttributes<ChatElement> {}

const listenerName = (type: string): keyof ChatListeners =>
  `on-${type}`.replace(/-(.)/g, (_, letter: string) => letter.toUpperCase()) as keyof ChatListeners;

const OWN_PROPS = new Set<string>([
  ...OPTION_NAMES,
  ...CHAT_EVENTS.map(listenerName),
  'children',
  'className',
]);

/** React 18 warns of a layout effect on a server, where no effect runs. */
const useDomEffect = typeof document === 'undefined' ? useEffect : useLayoutEffect;

const Card = memo(function Card({ portal }: { portal: Portal<ReactNode> }): ReactNode {
  const { host, view, conversation, fail } = portal;
  const latest = useSyncExternalStore(portal.latest.subscribe, portal.latest.get);
  const content = createElement(LatestView, { view, input: latest.input, conversation });
  return createPortal(createElement(Boundary, { attempt: latest, onError: fail }, content), host);
});

const Cards = memo(function Cards({ outlet }: { outlet: Outlet<ReactNode> }): ReactNode {
  useSyncExternalStore(outlet.version.subscribe, outlet.version.get, outlet.version.get);
  return [...outlet.portals].map((portal) => createElement(Card, { key: portal.key, portal }));
});

/** `<copilot-chat>`, with the cards of the hooks drawn by this tree. Its ref is the element. */
export const CopilotChat = forwardRef<ChatElement, CopilotChatProps>(function CopilotChat(props, ref) {
  const provided = useContext(ProviderContext);
  const element = useRef<ChatElement>(null);
  const binding = useRef<ChatBinding>(undefined);
  const latest = useLatest(props);
  const [outlet] = useState(() => new Outlet<ReactNode>());

  useDomEffect(() => {
    const chat = element.current!;
    const mounted = new AbortController();
    for (const type of CHAT_EVENTS) {
      const name = listenerName(type);
      chat.addEventListener(type, (event) => latest.current[name]?.(event as never), {
        signal: mounted.signal,
      });
    }
    outlet.attach(chat);
    binding.current ??= new ChatBinding(chat);
    return () => {
      mounted.abort();
      binding.current?.release();
    };
  }, []);
  // React 18 would turn properties into attributes, and on a server neither version can set them.
  useDomEffect(() => {
    binding.current?.update({ ...props, agentId: props.agentId || provided?.agentId }, provided?.provider);
  });
  useImperativeHandle(ref, () => element.current!, []);

  const attributes = Object.fromEntries(Object.entries(props).filter(([name]) => !OWN_PROPS.has(name)));
  return createElement(
    'copilot-chat',
    // With `layout` in a server's HTML, a popup takes no room in the page before hydration.
    { ...attributes, ref: element, class: props.className, ...(props.layout && { layout: props.layout }) },
    props.children,
    createElement(Cards, { outlet }),
  );
});
