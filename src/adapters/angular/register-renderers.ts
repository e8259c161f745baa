// The renderers that are not a tool's, and triggers. Destroying the injector removes each of them.
import { inject, Injector, NgZone, runInInjectionContext, type Signal, type Type } from '@angular/core';
import type { TriggerItem, TriggerSearch } from '../../core/composer/types.js';
import type { ActivityProps, GroupProps, InterruptProps } from '../../core/props.js';
import type * as Core from '../../core/registry/types.js';
import type { UnknownArgs } from '../../core/schema/types.js';
import type { Turn } from '../../core/view-model/types.js';
import { injectRenderer } from './cards.js';
import { injectRegistry, undoOnDestroy } from './register.js';

/** A config of the registry, with a component in place of `render`. The component may leave its input out. */
type WithComponent<Config, Input extends string, Props> = Omit<Config, 'render'> & {
  component: Type<object & { readonly [Name in Input]?: Signal<Props> }>;
};

type RendererMethod = Extract<keyof Core.ToolRegistry, `register${string}Renderer`>;

/** The component gets its props through `input`, which is named like the property of a custom element. */
function registerRenderer(method: RendererMethod, input: string, config: { component: Type<unknown> }): void {
  const registry = injectRegistry(method);
  if (!config.component) throw new TypeError(`${method} needs a "component".`);
  const render = injectRenderer('component', config.component, input);
  undoOnDestroy(registry[method]({ ...config, render } as never));
}

/** Adds a component with the input `turn` to each turn: above it, below it, or among its buttons. */
export function registerMessageRenderer(
  config: WithComponent<Core.MessageRendererConfig, 'turn', Turn>,
): void {
  registerRenderer('registerMessageRenderer', 'turn', config);
}

/** Draws the fenced code blocks of one language, with a component that has the input `block`. */
export function registerCodeRenderer(
  config: WithComponent<Core.CodeRendererConfig, 'block', Core.CodeProps>,
): void {
  registerRenderer('registerCodeRenderer', 'block', config);
}

/** Draws the links that `match` picks, with a component that has the input `link`. */
export function registerLinkRenderer(
  config: WithComponent<Core.LinkRendererConfig, 'link', Core.LinkProps>,
): void {
  registerRenderer('registerLinkRenderer', 'link', config);
}

/** Draws the line of each group, with a component that has the input `group`. */
export function registerGroupRenderer(
  config: WithComponent<Core.GroupRendererConfig, 'group', GroupProps>,
): void {
  registerRenderer('registerGroupRenderer', 'group', config);
}

/** Draws the activities of one type, with a component that has the input `activity`. */
export function registerActivityRenderer<Content = UnknownArgs>(
  config: WithComponent<Core.ActivityRendererConfig, 'activity', ActivityProps<Content>>,
): void {
  registerRenderer('registerActivityRenderer', 'activity', config);
}

/** Draws interrupts in place of the built-in card, with a component that has the input `interrupt`. */
export function registerInterruptRenderer(
  config: WithComponent<Core.InterruptRendererConfig, 'interrupt', InterruptProps>,
): void {
  registerRenderer('registerInterruptRenderer', 'interrupt', config);
}

/** Opens a list in the composer when a character starts a word. `search` and an item's `run` may call `inject()`. */
export function registerTrigger(config: Core.TriggerConfig): void {
  const registry = injectRegistry('registerTrigger');
  const zone = inject(NgZone);
  const injector = inject(Injector);
  const inContext = <T>(action: () => T): T => zone.run(() => runInInjectionContext(injector, action));
  const bindItem = (item: TriggerItem): TriggerItem =>
    typeof item?.run === 'function' ? { ...item, run: () => inContext(() => item.run!()) } : item;
  const boundSearch: TriggerSearch = async (query, context) => {
    const items = await inContext(() => config.search(query, context));
    return Array.isArray(items) ? items.map(bindItem) : items;
  };
  // A `search` that is not a function is left for the registry to refuse.
  const search = typeof config.search === 'function' ? boundSearch : config.search;
  undoOnDestroy(registry.registerTrigger({ ...config, search }));
}
