import { type MaybeRefOrGetter, onScopeDispose, toRaw, toValue, type VNodeChild, watch } from 'vue';
import {
  liveConfig,
  type NamedFields,
  registerTool,
  toMountable,
  toolKey,
  type ToolMethod,
  type WithOptional,
} from '../shared/registration.js';
import { PortalRenderer } from '../shared/portals.js';
import type { Registry } from '../../core/registry/registry.js';
import type { JsonSchema, Schema, UnknownArgs } from '../../core/schema/types.js';
import { useProviderContext } from './context.js';
import { draw } from './draw.js';
import type {
  ComponentConfig,
  Deps,
  RenderToolConfig,
  RenderToolOptions,
  VueFrontendTool,
  VueHumanInTheLoop,
} from './types.js';

type AnyConfig = NamedFields<unknown> & {
  render?: unknown;
  renderError?: unknown;
  renderApproval?: unknown;
  resultSchema?: unknown;
};

type RenderField = 'render' | 'renderError' | 'renderApproval';

/**
 * Gives the latest config while that names the tool that it names now, and otherwise a copy of the present one.
 * A renderer outlives its registration, and must go on drawing its own tool when the composable takes another.
 */
function whileSameTool(config: () => AnyConfig): () => AnyConfig {
  const copy = { ...config() };
  return () => (toolKey(config()) === toolKey(copy) ? config() : copy);
}

/**
 * Registers at once, and again when the name, the agent or `deps` change. The end of the owning scope undoes
 * the registration, unless it is `permanent`.
 */
export function watchRegistration(
  registry: Registry,
  method: ToolMethod,
  config: () => AnyConfig,
  deps: Deps = [],
  { permanent = false } = {},
): void {
  const renderers = new Map<string, PortalRenderer<VNodeChild>>();
  const updateRenderer = (own: () => AnyConfig, field: RenderField): unknown => {
    const key = `${field} ${toolKey(own())}`;
    const renderer = renderers.get(key) ?? new PortalRenderer<VNodeChild>(() => null);
    renderers.set(key, renderer);
    renderer.view.set((input) => draw(own()[field], input));
    return toMountable(own()[field], renderer);
  };
  watch(
    [() => config().name, () => config().agentId, ...deps],
    (_values, _previous, onCleanup) => {
      const own = whileSameTool(config);
      const fixed = {
        parameters: toRaw(own().parameters), // A schema does not work through a proxy.
        resultSchema: toRaw(own().resultSchema),
        render: updateRenderer(own, 'render'),
        renderError: updateRenderer(own, 'renderError'),
        renderApproval: updateRenderer(own, 'renderApproval'),
      };
      const undo = registerTool(registry, method, liveConfig(own, fixed));
      if (!permanent) onCleanup(undo);
    },
    { immediate: true },
  );
}

const registryFor = (hook: string): Registry => useProviderContext(hook).provider.registry;

/** Draws the calls of a tool, or with the name `*` of any tool. The renderer outlives its scope. */
export function useRenderTool<S extends Schema = JsonSchema, R extends Schema = JsonSchema>(
  config: RenderToolOptions<S, R>,
  deps?: Deps,
): void {
  watchRegistration(registryFor('useRenderTool'), 'registerRenderTool', () => config, deps, {
    permanent: true,
  });
}

/** Draws the calls of every tool that has no renderer. With no `render`, the built-in card does. */
export function useDefaultRenderTool(
  config: Partial<Omit<RenderToolConfig, 'name' | 'parameters'>> = {},
  deps?: Deps,
): void {
  const registry = registryFor('useDefaultRenderTool');
  if (config.render ?? config.renderApproval)
    watchRegistration(registry, 'registerRenderTool', () => ({ ...config, name: '*' }), deps, {
      permanent: true,
    });
}

/** A tool that runs in the browser. The end of its scope removes the tool and keeps its renderer. */
export function useFrontendTool<Args extends UnknownArgs = UnknownArgs, Data = unknown>(
  tool: WithOptional<VueFrontendTool<Args, Data>, 'handler'>,
  deps?: Deps,
): void {
  watchRegistration(registryFor('useFrontendTool'), 'registerFrontendTool', () => tool, deps);
}

/** A tool that a person answers through `respond`. The end of its scope removes the tool and its renderer. */
export function useHumanInTheLoop<Args extends UnknownArgs = UnknownArgs, Data = unknown>(
  tool: VueHumanInTheLoop<Args, Data>,
  deps?: Deps,
): void {
  watchRegistration(registryFor('useHumanInTheLoop'), 'registerHumanInTheLoop', () => tool, deps);
}

/** A tool that only shows a component, whose props are the arguments. */
export function useComponent<Args extends UnknownArgs = UnknownArgs>(
  config: ComponentConfig<Args>,
  deps?: Deps,
): void {
  watchRegistration(registryFor('useComponent'), 'registerComponent', () => config, deps);
}

/** Tells the agent about the app until the owning scope ends. Refs and getters are read on every run. */
export function useAgentContext(context: { description: MaybeRefOrGetter<string>; value: unknown }): void {
  onScopeDispose(
    registryFor('useAgentContext').addContext({
      get description() {
        return toValue(context.description);
      },
      value: () => toValue(context.value),
    }),
  );
}
