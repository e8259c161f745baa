import { defineComponent, h, onErrorCaptured, type PropType, shallowRef, type VNodeChild } from 'vue';
import type { Cell, View } from '../shared/outlet.js';
import type { Conversation } from '../../headless/conversation.js';
import { useStore } from './context.js';

/** How Vue names a listener as the source of an error, in development and in production. */
const FROM_LISTENER = /event handler$|#runtime-[56]$/;

const LatestView = defineComponent(
  (props: { view: Cell<View<VNodeChild>>; input: unknown; conversation: Conversation }) => {
    const view = useStore(() => props.view);
    return () => view.value(props.input as never, props.conversation);
  },
  { name: 'CopilotCardView', props: ['view', 'input', 'conversation'] },
);

/** Draws a renderer's view, and keeps a throw from reaching the host's tree. Then it shows its slot instead. */
export const Card = defineComponent({
  name: 'CopilotCard',
  props: {
    view: { type: Object as PropType<Cell<View<VNodeChild>>>, required: true },
    /** After a throw, a new object here is the sign to try again. */
    latest: { type: Object as PropType<{ input: unknown }>, required: true },
    conversation: { type: Object as PropType<Conversation>, required: true },
    fail: { type: Function as PropType<(error: unknown) => void>, required: true },
  },
  setup(props, { slots }) {
    const failedOn = shallowRef<object>();
    let failures = 0;
    onErrorCaptured((error, _instance, source) => {
      // A listener that throws leaves its card whole. That error is the app's, like any other.
      if (FROM_LISTENER.test(source)) return true;
      if (failedOn.value !== props.latest) {
        failedOn.value = props.latest;
        failures++;
        props.fail(error);
      }
      return false;
    });
    return () => {
      const { view, latest, conversation } = props;
      if (failedOn.value === latest) return slots.default?.();
      return h(LatestView, { key: failures, view, input: latest.input, conversation });
    };
  },
});
