import { type ReactNode, useEffect, useInsertionEffect, useMemo, useRef, useState } from 'react';
import {
  liveConfig,
  type NamedFields,
  registerTool,
  toMountable,
  type ToolMethod,
} from '../shared/registration.js';
import { PortalRenderer, type View } from '../shared/portals.js';
import { draw } from './card.js';
import { useProviderContext } from './context.js';

/** A ref to the value of the last committed render. It is set before any effect runs. */
export function useLatest<T>(value: T): { readonly current: T } {
  const latest = useRef(value);
  useInsertionEffect(() => {
    latest.current = value;
  });
  return latest;
}

/** One renderer for the life of a hook. Its cards are rendered again whenever `view` changes. */
export function useRenderer(view: View<ReactNode>): PortalRenderer<ReactNode> {
  const [renderer] = useState(() => new PortalRenderer(view));
  useEffect(() => renderer.view.set(view), [renderer, view]);
  return renderer;
}

/** What to register for a host's `render`. What it has drawn is rendered again when `render` or `deps` change. */
export function useMountable(render: unknown, deps: readonly unknown[]): unknown {
  const view = useMemo(() => (input: unknown) => draw(render, input), [render, ...deps]);
  return toMountable(render, useRenderer(view));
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
  const latest = useLatest(config);
  const render = useMountable(config.render, deps);
  const renderError = useMountable(config.renderError, deps);
  const renderApproval = useMountable(config.renderApproval, deps);
  useEffect(() => {
    const undo =
      method &&
      registerTool(
        registry,
        method,
        liveConfig(() => latest.current, { render, renderError, renderApproval }),
      );
    return permanent ? undefined : undo;
  }, [registry, config.name, config.agentId, render, renderError, renderApproval, ...deps]);
}
