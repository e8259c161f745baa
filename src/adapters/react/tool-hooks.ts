import { useEffect } from 'react';
import type { ContextConfig } from '../../core/registry/types.js';
import type { JsonSchema, Schema, UnknownArgs } from '../../core/schema/types.js';
import type { WithOptional } from '../shared/registration.js';
import { useProviderContext } from './context.js';
import type {
  ComponentConfig,
  ReactFrontendTool,
  ReactHumanInTheLoop,
  RenderToolConfig,
  RenderToolOptions,
} from './types.js';
import { useLatest, useRegistration } from './use-registration.js';

/** Draws the calls of a tool, or with the name `*` of any tool. The renderer outlives the component. */
export function useRenderTool<S extends Schema = JsonSchema, R extends Schema = JsonSchema>(
  config: RenderToolOptions<S, R>,
  deps?: readonly unknown[],
): void {
  useRegistration('useRenderTool', 'registerRenderTool', config, deps, { permanent: true });
}

/** Draws the calls of every tool that has no renderer. With no `render`, the built-in card does. */
export function useDefaultRenderTool(
  config: Partial<Omit<RenderToolConfig, 'name' | 'parameters'>> = {},
  deps?: readonly unknown[],
): void {
  const method = (config.render ?? config.renderApproval) ? 'registerRenderTool' : undefined;
  useRegistration('useDefaultRenderTool', method, { ...config, name: '*' }, deps, { permanent: true });
}

/** A tool that runs in the app. Unmounting removes the tool and keeps its renderer. */
export function useFrontendTool<Args extends UnknownArgs = UnknownArgs, Data = unknown>(
  tool: WithOptional<ReactFrontendTool<Args, Data>, 'handler'>,
  deps?: readonly unknown[],
): void {
  useRegistration('useFrontendTool', 'registerFrontendTool', tool, deps);
}

/** A tool that a person answers through `respond`. Unmounting removes the tool and its renderer. */
export function useHumanInTheLoop<Args extends UnknownArgs = UnknownArgs, Data = unknown>(
  tool: ReactHumanInTheLoop<Args, Data>,
  deps?: readonly unknown[],
): void {
  useRegistration('useHumanInTheLoop', 'registerHumanInTheLoop', tool, deps);
}

/** A tool that only shows a component, whose props are the arguments. */
export function useComponent<Args extends UnknownArgs = UnknownArgs>(
  config: ComponentConfig<Args>,
  deps?: readonly unknown[],
): void {
  useRegistration('useComponent', 'registerComponent', config, deps);
}

/** Tells the agent about the app on every run, while the component is mounted. */
export function useAgentContext(context: ContextConfig, deps: readonly unknown[] = []): void {
  const { registry } = useProviderContext('useAgentContext').provider;
  const latest = useLatest(context);
  useEffect(
    () =>
      registry.addContext({
        get description() {
          return latest.current.description;
        },
        get value() {
          return latest.current.value;
        },
      }),
    [registry, ...deps],
  );
}
