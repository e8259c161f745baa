import {
  cloneVNode,
  Comment,
  computed,
  defineComponent,
  h,
  type HTMLAttributes,
  inject,
  onBeforeUnmount,
  onMounted,
  shallowRef,
  type SlotsType,
  Teleport,
  type VNode,
  type VNodeChild,
  watch,
} from 'vue';
import { ChatBinding, OPTION_NAMES, tagAttributes } from '../shared/chat-binding.js';
import type { ChatListeners, ChatOptions } from '../shared/chat-types.js';
import { PortalList, type Portal } from '../shared/portals.js';
import type { CopilotChat as ChatElement } from '../../elements/chat/chat.js';
import { CHAT_SLOTS } from '../../elements/options.js';
import { Card } from './card.js';
import { providerKey, useStore } from './context.js';
import { declareProps, readOptions } from './options.js';

/** Listeners and attributes are not declared as props, so that Vue puts them on the element. */
export interface CopilotChatProps extends ChatOptions, ChatListeners, HTMLAttributes {}

type Slots = SlotsType<{ [Name in (typeof CHAT_SLOTS)[number] | 'default']?: () => VNodeChild }>;

/** The slots beside the input. The chat lays out and styles each of their elements as a control. */
const CONTROL_SLOTS = ['composer-start', 'composer-end'];

/** Assigns the nodes of a Vue slot to the element's slot of the same name. */
function fillSlot(slot: string, nodes: VNode[]): VNodeChild {
  if (!CONTROL_SLOTS.includes(slot)) return h('div', { slot, key: slot }, [nodes]);
  return nodes.map((node) => {
    if (node.type === Comment) return node;
    // Only an element is sure to take the attribute. A component may have several roots.
    return typeof node.type === 'string' ? cloneVNode(node, { slot }) : h('div', { slot }, [node]);
  });
}

const PortalCard = defineComponent(
  (props: { portal: Portal<VNodeChild> }) => {
    const { host, view, conversation, fail } = props.portal;
    const latest = useStore(() => props.portal.latest);
    return () => h(Teleport, { to: host }, h(Card, { view, latest: latest.value, conversation, fail }));
  },
  { name: 'CopilotPortal', props: ['portal'] },
);

const Cards = defineComponent(
  (props: { portals: PortalList<VNodeChild> }) => {
    const version = useStore(() => props.portals.version);
    return () => {
      void version.value; // Reading the ref makes Vue render again when a portal is added or removed.
      return props.portals.all.map((portal) => h(PortalCard, { key: portal.key, portal }));
    };
  },
  { name: 'CopilotCards', props: ['portals'] },
);

/** `<copilot-chat>`, with the cards of the composables drawn by this tree. Its `$el` is the element. */
export const CopilotChat = defineComponent<CopilotChatProps, Record<never, never>, string, Slots>(
  (props, { slots }) => {
    const context = inject(providerKey, undefined);
    const element = shallowRef<ChatElement>();
    const portals = new PortalList<VNodeChild>();
    const options = computed(() => ({
      ...readOptions(props),
      agentId: props.agentId || context?.agentId.value,
    }));
    let binding: ChatBinding | undefined;
    const update = (): void => binding?.update(options.value, context?.provider);

    onMounted(() => {
      portals.attach(element.value!);
      binding = new ChatBinding(element.value!);
      update();
    });
    watch(options, update, { flush: 'post' });
    onBeforeUnmount(() => binding?.release());

    return () =>
      h('copilot-chat', { ref: element, ...tagAttributes(props) }, [
        ...CHAT_SLOTS.map((name) => slots[name] && fillSlot(name, slots[name]() as VNode[])),
        [slots.default?.()],
        h(Cards, { portals }),
      ]);
  },
  { name: 'CopilotChat', props: declareProps(OPTION_NAMES) as never },
);
