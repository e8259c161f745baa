import { type VNodeChild, watch } from 'vue';
import type { UnknownArgs } from '../../core/schema/types.js';
import { PortalRenderer } from '../shared/portals.js';
import { toMountable } from '../shared/registration.js';
import { registerLatest, registrationKey, type RegistryMethod } from '../shared/renderer-configs.js';
import { useProviderContext } from './context.js';
import { draw } from './draw.js';
import type {
  ActivityRendererConfig,
  CodeRendererConfig,
  Deps,
  GroupRendererConfig,
  LinkRendererConfig,
  MessageRendererConfig,
} from './types.js';

/**
 * Registers a renderer until the owning scope ends. New `deps` only draw it again, so it keeps its state and its
 * place among the others.
 */
function watchRenderer(
  hook: string,
  method: RegistryMethod,
  config: { render: unknown },
  deps: Deps = [],
): void {
  const { registry } = useProviderContext(hook).provider;
  const createView = () => (input: unknown) => draw(config.render, input);
  const renderer = new PortalRenderer<VNodeChild>(createView());
  watch([...deps], () => renderer.view.set(createView()));
  // `match` may pick other links once `deps` have changed, and only a new registration asks it again.
  const matchDeps = method === 'registerLinkRenderer' ? deps : [];
  watch(
    [() => registrationKey(config), ...matchDeps],
    (_values, _previous, onCleanup) =>
      onCleanup(registerLatest(registry, method, () => config, toMountable(config.render, renderer))),
    { immediate: true },
  );
}

/** Adds a component to each turn: above it, below it, or among its buttons. Its props are the turn's fields. */
export function useMessageRenderer(config: MessageRendererConfig, deps?: Deps): void {
  watchRenderer('useMessageRenderer', 'registerMessageRenderer', config, deps);
}

/** Draws the fenced code blocks of one language. */
export function useCodeRenderer(config: CodeRendererConfig, deps?: Deps): void {
  watchRenderer('useCodeRenderer', 'registerCodeRenderer', config, deps);
}

/** Draws the links that `match` picks. List what `match` depends on in `deps`. */
export function useLinkRenderer(config: LinkRendererConfig, deps?: Deps): void {
  watchRenderer('useLinkRenderer', 'registerLinkRenderer', config, deps);
}

/** Draws the line of each group of calls, and of each sub-agent. */
export function useGroupRenderer(config: GroupRendererConfig, deps?: Deps): void {
  watchRenderer('useGroupRenderer', 'registerGroupRenderer', config, deps);
}

/** Draws the activities of one type. */
export function useActivityRenderer<Content = UnknownArgs>(
  config: ActivityRendererConfig<Content>,
  deps?: Deps,
): void {
  watchRenderer('useActivityRenderer', 'registerActivityRenderer', config, deps);
}
