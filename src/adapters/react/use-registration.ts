import { type ReactNode, useEffect, useInsertionEffect, useMemo, useRef, useState } from 'react';
import { liveConfig, type NamedFields, standIn, type ToolMethod } from '../shared/configs.js';
import { Renderer, type View } from '../shared/outlet.js';
import { draw } from './card.js';
import { useProvided } from './context.js';

/** A ref to the value of the last committed render. It is set before any effect runs. */
export function useLatest<T>(value: T): { readonly current: T } {
  const latest = useRef(value);
  useInsertionEffect(() => {
    latest.current = value;
  });
  return latest;
}

/** One renderer for the life of a hook. Its cards are drawn again whenever `view` is another. */
export function useRenderer(view: View<ReactNode>): Renderer<ReactNode> {
  const [renderer] = useState(() => new Renderer(view));
  useEffect(() => renderer.view.set(view), [renderer, view]);
  return renderer;
}

function useStandIn(render: unknown, deps: readonly unknown[]): unknown {
  const view = useMemo(() => (input: unknown) => draw(render, input), [render, ...deps]);
  return standIn(render, useRenderer(view));
}

/** Registers while the component is mounted, and again when the name, the agent or `deps` change. */
export function useRegistration(
  hook: string,
  method: ToolMethod | undefined,
  config: NamedFields<unknown> & { render?: unknown; renderError?: unknown },
  deps: readonly unknown[] = [],
  undoOnUnmount = true,
): void {
  const { registry } = useProvided(hook).provider;
  const latest = useLatest(config);
  const render = useStandIn(config.render, deps);
  const renderError = useStandIn(config.renderError, deps);
  useEffect(() => {
    const undo = method && registry[method](liveConfig(() => latest.current, { render, renderError }));
    return undoOnUnmount ? undo : undefined;
  }, [registry, config.name, config.agentId, render, renderError, ...deps]);
}
