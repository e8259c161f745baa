import { createElement, type ReactElement, type ReactNode, useEffect, useMemo, useState } from 'react';
import { AppProvider } from '../shared/app-provider.js';
import { keyByTool, type ToolCallRenderer } from '../shared/registration.js';
import type { ProviderOptions } from '../../headless/provider.js';
import type { JsonSchema, Schema } from '../../core/schema/types.js';
import { DEFAULT_AGENT } from '../../core/ports/transport.js';
import { ProviderContext } from './context.js';
import type { ToolCallRendererConfig } from './types.js';
import { useIsomorphicLayoutEffect } from './use-isomorphic-layout-effect.js';
import { useRegistration } from './use-registration.js';

export interface ProviderProps extends ProviderOptions {
  /** Renderers that belong to no component. `defineToolCallRenderer` makes them. */
  renderToolCalls?: readonly ToolCallRenderer[];
  children?: ReactNode;
}

/** Builds an entry for the provider's `renderToolCalls`, with the props of `render` inferred from `args`. */
export function defineToolCallRenderer<S extends Schema = JsonSchema, R extends Schema = JsonSchema>(
  config: ToolCallRendererConfig<S, R>,
): ToolCallRenderer {
  return config;
}

function ListedRenderer({ entry }: { entry: ToolCallRenderer }): null {
  useRegistration('renderToolCalls', 'registerRenderTool', { ...entry, parameters: entry.args });
  return null;
}

/** Updates the provider. As the first child, its effect runs before its siblings', so they never see old options. */
function ProviderOptionsUpdater({
  provider,
  options,
}: {
  provider: AppProvider;
  options: ProviderOptions;
}): null {
  // A chat sets its own options in a layout effect. Its messages must go to the provider's new thread or user.
  useIsomorphicLayoutEffect(() => provider.configure(options));
  return null;
}

/** Holds the registry, the options and the conversations that the hooks and chats below it share. */
export function CopilotKitProvider({ children, renderToolCalls, ...options }: ProviderProps): ReactElement {
  const [provider] = useState(() => new AppProvider(options));
  useEffect(() => () => provider.release(), [provider]);

  const agentId = options.agentId || DEFAULT_AGENT;
  const value = useMemo(() => ({ provider, agentId }), [provider, agentId]);
  return createElement(
    ProviderContext.Provider,
    { value },
    createElement(ProviderOptionsUpdater, { provider, options }),
    [...keyByTool(renderToolCalls)].map(([key, entry]) => createElement(ListedRenderer, { key, entry })),
    children,
  );
}
