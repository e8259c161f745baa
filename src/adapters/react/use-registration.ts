import { type ReactNode, useEffect, useInsertionEffect, useMemo, useState } from 'react';
import {
  liveConfig,
  type NamedFields,
  registerTool,
  toMountable,
  toolKey,
  type ToolMethod,
} from '../shared/registration.js';
import { PortalRenderer, type View } from '../shared/portals.js';
import { draw } from './card.js';
import { useProviderContext } from './context.js';

/** An object that lasts as long as the component. Each key has its own. */
function useInstance<T>(key: string, create: () => T): T {
  const [instances] = useState(() => new Map<string, T>());
  if (!instances.has(key)) instances.set(key, create());
  return instances.get(key)!;
}

/** A ref to the value of the last committed render that had this key. It is set before any effect runs. */
export function useLatest<T>(value: T, key = ''): { readonly current: T } {
  const latest = useInstance(key, () => ({ current: value }));
  useInsertionEffect(() => {
    latest.current = value;
  });
  return latest;
}

/** One renderer for each key, for the life of a hook. Its cards are rendered again whenever `view` changes. */
export function useRenderer(view: View<ReactNode>, key = ''): PortalRenderer<ReactNode> {
  const renderer = useInstance(key, () => new PortalRenderer(view));
  useEffect(() => renderer.view.set(view), [renderer, view]);
  return renderer;
}

/** What to register for a host's `render`. What it has drawn is rendered again when `render` or `deps` change. */
export function useMountable(render: unknown, deps: readonly unknown[], key?: string): unknown {
  const view = useMemo(() => (input: unknown) => draw(render, input), [render, ...deps]);
  return toMountable(render, useRenderer(view, key));
}

/**
 * Registers when the component mounts, and again when the name, the agent or `deps` change. Unmounting undoes
 * the registration, unless it is `permanent`.
 */
export function useRegistration(
  hook: string,
  method: ToolMethod | undefined,
  config: NamedFields<unknown> & { render?: unknown; renderError?: unknown; renderApproval?: unknown },
  deps: readonly unknown[] = [],
  { permanent = false } = {},
): void {
  const { registry } = useProviderContext(hook).provider;
  // A renderer outlives its registration, and must go on drawing its own tool when the hook takes another.
  const key = toolKey(config);
  const latest = useLatest(config, key);
  const render = useMountable(config.render, deps, key);
  const renderError = useMountable(config.renderError, deps, key);
  const renderApproval = useMountable(config.renderApproval, deps, key);
  useEffect(() => {
    const undo =
      method &&
      registerTool(
        registry,
        method,
        liveConfig(() => latest.current, { render, renderError, renderApproval }),
      );
    return permanent ? undefined : undo;
  }, [registry, key, render, renderError, renderApproval, ...deps]);
}
