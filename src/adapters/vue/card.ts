import { defineComponent, h, type PropType, shallowRef, type VNodeChild } from 'vue';
import type { View } from '../shared/portals.js';
import type { ValueStore } from '../shared/value-store.js';
import type { Conversation } from '../../headless/conversation.js';
import { useStore } from './context.js';
import { learnListenerSources, onRenderError } from './listener-errors.js';

const RendererView = defineComponent(
  (props: { view: ValueStore<View<VNodeChild>>; input: unknown; conversation: Conversation }) => {
    learnListenerSources();
    const view = useStore(() => props.view);
    return () => view.value(props.input as never, props.conversation);
  },
  { name: 'CopilotCardView', props: ['view', 'input', 'conversation'] },
);

/** Renders a renderer's view inside an error boundary. After an error it shows its slot instead. */
export const Card = defineComponent({
  name: 'CopilotCard',
  props: {
    view: { type: Object as PropType<ValueStore<View<VNodeChild>>>, required: true },
    /** After an error, the view is rendered again when this is a new object. */
    latest: { type: Object as PropType<{ input: unknown }>, required: true },
    conversation: { type: Object as PropType<Conversation>, required: true },
    fail: { type: Function as PropType<(error: unknown) => void>, required: true },
  },
  setup(props, { slots }) {
    const failedInput = shallowRef<object>();
    let failures = 0;
    onRenderError((error) => {
      if (failedInput.value === props.latest) return;
      failedInput.value = props.latest;
      failures++;
      props.fail(error);
    });
    return () => {
      const { view, latest, conversation } = props;
      if (failedInput.value === latest) return slots.default?.();
      return h(RendererView, { key: failures, view, input: latest.input, conversation });
    };
  },
});
