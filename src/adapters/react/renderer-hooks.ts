import { useEffect } from 'react';
import type { UnknownArgs } from '../../core/schema/types.js';
import { registerLatest, registrationKey, type RegistryMethod } from '../shared/renderer-configs.js';
import { useProviderContext } from './context.js';
import type {
  ActivityRendererConfig,
  CodeRendererConfig,
  GroupRendererConfig,
  LinkRendererConfig,
  MessageRendererConfig,
} from './types.js';
import { useLatest, useMountable } from './use-registration.js';

/**
 * Registers a renderer while the component is mounted. A new `render` or new `deps` only draw it again, so it keeps
 * its state and its place among the others.
 */
function useRendererRegistration(
  hook: string,
  method: RegistryMethod,
  config: { render: unknown },
  deps: readonly unknown[] = [],
): void {
  const { registry } = useProviderContext(hook).provider;
  const latest = useLatest(config);
  const render = useMountable(config.render, deps);
  // `match` may pick other links once `deps` have changed, and only a new registration asks it again.
  const matchDeps = method === 'registerLinkRenderer' ? deps : [];
  useEffect(
    () => registerLatest(registry, method, () => latest.current, render),
    [registry, registrationKey(config), render, ...matchDeps],
  );
}

/** Adds a component to each turn: above it, below it, or among its buttons. Its props are the turn. */
export function useMessageRenderer(config: MessageRendererConfig, deps?: readonly unknown[]): void {
  useRendererRegistration('useMessageRenderer', 'registerMessageRenderer', config, deps);
}

/** Draws the fenced code blocks of one language. */
export function useCodeRenderer(config: CodeRendererConfig, deps?: readonly unknown[]): void {
  useRendererRegistration('useCodeRenderer', 'registerCodeRenderer', config, deps);
}

/** Draws the links that `match` picks. List what `match` depends on in `deps`. */
export function useLinkRenderer(config: LinkRendererConfig, deps?: readonly unknown[]): void {
  useRendererRegistration('useLinkRenderer', 'registerLinkRenderer', config, deps);
}

/** Draws the line of each group of calls, and of each sub-agent. */
export function useGroupRenderer(config: GroupRendererConfig, deps?: readonly unknown[]): void {
  useRendererRegistration('useGroupRenderer', 'registerGroupRenderer', config, deps);
}

/** Draws the activities of one type. */
export function useActivityRenderer<Content = UnknownArgs>(
  config: ActivityRendererConfig<Content>,
  deps?: readonly unknown[],
): void {
  useRendererRegistration('useActivityRenderer', 'registerActivityRenderer', config, deps);
}
