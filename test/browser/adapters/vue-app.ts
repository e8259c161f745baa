import { createApp, defineComponent, h } from 'vue';
import * as api from '../../../src/adapters/vue/index.js';
import { afterTest, container } from './support.js';

const { CopilotChat, CopilotKitProvider } = api;

export function mountApp(root, parent = container(), create = createApp) {
  const app = create(root);
  app.mount(parent);
  afterTest(() => app.unmount());
  return app;
}

export const provided = (options, setup) => {
  const Page = defineComponent(() => setup() ?? (() => h(CopilotChat)));
  return () => h(CopilotKitProvider, options, () => h(Page));
};
