import { defineComponent, h, nextTick, proxyRefs, ref } from 'vue';
import * as api from '../../../src/adapters/vue/index.js';
import { hookFor, type HostApp } from './host-app.js';
import { mountApp, provided } from './vue-app.js';

const probeOf =
  ({ text, act }) =>
  (props) =>
    h('button', { class: 'probe', onClick: () => act(props) }, text(props));

export const vueHost: HostApp = async (parent, options, registrations, view) => {
  const isRegistered = ref(true);
  let handles;

  const Owner = defineComponent(() => {
    for (const { method, config, text, act } of registrations)
      api[hookFor(method)](text ? { ...config, render: probeOf({ text, act }) } : config);
    return () => null;
  });

  function setup() {
    handles = proxyRefs({ agent: api.useAgent().agent, threads: proxyRefs(api.useThreads()) });
    return () => [
      isRegistered.value ? h(Owner) : null,
      h('output', String(view(handles))),
      h(api.CopilotChat),
    ];
  }

  mountApp(provided(options, setup), parent);
  await nextTick();
  return {
    now: () => handles,
    unregister() {
      isRegistered.value = false;
      return nextTick();
    },
  };
};
