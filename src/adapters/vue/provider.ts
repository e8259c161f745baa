import { computed, defineComponent, h, onScopeDispose, provide, watch } from 'vue';
import { AppProvider } from '../shared/app-provider.js';
import type { AppOptions } from '../shared/chat-types.js';
import { INHERITED_NAMES } from '../shared/inherited-options.js';
import { keyByTool, type ToolCallRenderer } from '../shared/registration.js';
import type { JsonSchema, Schema } from '../../core/schema/types.js';
import { SHARED_OPTIONS } from '../../elements/options.js';
import { DEFAULT_AGENT } from '../../core/ports/transport.js';
import { providerKey, useProviderContext } from './context.js';
import { declareProps, readOptions } from './options.js';
import { watchRegistration } from './tool-composables.js';
import type { ToolCallRendererConfig } from './types.js';

interface ProviderProps extends AppOptions {
  /** Renderers that belong to no component. `defineToolCallRenderer` makes them. */
  renderToolCalls?: readonly ToolCallRenderer[];
}

/** Builds an entry for the provider's `renderToolCalls`, with the props of `render` inferred from `args`. */
export function defineToolCallRenderer<S extends Schema = JsonSchema, R extends Schema = JsonSchema>(
  config: ToolCallRendererConfig<S, R>,
): ToolCallRenderer {
  return config;
}

/** Registers one entry for as long as it is in the list. */
const ListedRenderer = defineComponent(
  (props: { entry: ToolCallRenderer }) => {
    const { registry } = useProviderContext('renderToolCalls').provider;
    const config = computed(() => ({ ...props.entry, parameters: props.entry.args }));
    watchRegistration(registry, 'registerRenderTool', () => config.value, [() => props.entry.render]);
    return () => null;
  },
  { name: 'CopilotListedRenderer', props: ['entry'] },
);

/** Holds the registry, the options and the conversations that the composables and chats below it share. */
export const CopilotKitProvider = defineComponent<ProviderProps>(
  (props, { slots }) => {
    const provider = new AppProvider(readOptions(props));
    provide(providerKey, { provider, agentId: computed(() => props.agentId || DEFAULT_AGENT) });
    watch(
      () => readOptions(props),
      (options) => provider.configure(options),
    );
    onScopeDispose(() => provider.release());
    return () => [
      [...keyByTool(props.renderToolCalls)].map(([key, entry]) => h(ListedRenderer, { key, entry })),
      slots.default?.(),
    ];
  },
  {
    name: 'CopilotKitProvider',
    props: declareProps([
      ...Object.keys(SHARED_OPTIONS),
      ...INHERITED_NAMES,
      'threadId',
      'renderToolCalls',
    ]) as never,
  },
);
