import {
  defineComponent,
  h,
  inject,
  nextTick,
  onMounted,
  onUnmounted,
  provide,
  ref,
  shallowReactive,
  shallowRef,
  unref,
} from 'vue';
import * as api from '../../../src/adapters/vue/index.js';
import { chatPropsSuite } from './chat-props-suite.js';
import { commandsSuite } from './commands-suite.js';
import { hooksSuite } from './hooks-suite.js';
import { registrySuite } from './registry-suite.js';
import { life, toolCallSuite } from './tool-call-suite.js';
import { useAgentSuite } from './use-agent-suite.js';
import { mountApp, provided } from './vue-app.js';
import { vueHost } from './vue-host.js';
import { vueOnlySuite } from './vue-only-suite.js';

const { CopilotChat, CopilotKitProvider, useFrontendTool, useHumanInTheLoop, useRenderTool } = api;
const HOOKS = {
  renderTool: useRenderTool,
  frontendTool: useFrontendTool,
  humanInTheLoop: useHumanInTheLoop,
  context: api.useAgentContext,
};

const cardOf = (text) =>
  text &&
  defineComponent({
    props: [
      'name',
      'toolCallId',
      'agentId',
      'status',
      'args',
      'parameters',
      'result',
      'description',
      'respond',
      'error',
    ],
    setup(props) {
      const [theme, input] = [inject('theme'), ref()];
      onMounted(() => life.alive++);
      onUnmounted(() => life.alive--);
      return () =>
        h('div', { class: 'card', title: unref(theme) }, [
          h('output', text(props)),
          h('input', { ref: input }),
          h('button', { onClick: () => props.respond?.(input.value.value) }),
        ]);
    },
  });

const approvalOf = (text) =>
  text &&
  defineComponent({
    props: ['message', 'args', 'approve'],
    setup(props) {
      const theme = inject('theme');
      return () =>
        h('button', { class: 'approval', title: unref(theme), onClick: () => props.approve() }, text(props));
    },
  });

describe('Vue', () => {
  toolCallSuite(async (parent, options) => {
    const [theme, owners] = [ref('light'), shallowReactive(new Map())];
    const Themed = defineComponent(() => (provide('theme', theme), () => h(CopilotChat)));
    mountApp(
      provided(options, () => () => [[...owners].map(([key, owner]) => h(owner, { key })), h(Themed)]),
      parent,
    );
    return {
      setTheme: (value) => (theme.value = value),
      async add(kind, { text, errorText, approvalText, ...config }) {
        const key = Symbol();
        const cards = {
          render: cardOf(text),
          renderError: cardOf(errorText),
          renderApproval: approvalOf(approvalText),
        };
        owners.set(
          key,
          defineComponent(() => (HOOKS[kind]({ ...config, ...cards }), () => null)),
        );
        await nextTick();
        return () => (owners.delete(key), nextTick());
      },
    };
  });

  chatPropsSuite((parent) => {
    const tree = shallowRef();
    mountApp(() => tree.value, parent);
    return (props, { slots = [], provider } = {}) => {
      const element = () =>
        h(CopilotChat, props, Object.fromEntries(slots.map((name) => [name, () => h('p', name)])));
      tree.value = provider ? h(CopilotKitProvider, provider, element) : element();
      return nextTick();
    };
  });

  const framework = {
    api,
    h: (type, props, ...children) => (children.length ? h(type, props, children) : h(type, props)),
    read: unref,
    mount: async (parent, options, setup) => void mountApp(provided(options, setup), parent),
  };
  hooksSuite(framework);
  useAgentSuite(framework);
  registrySuite(vueHost);
  commandsSuite(vueHost);
  vueOnlySuite();
});
