// The renderers that are not a tool's, as the hooks of React and Vue take and register them.
import type { SuggestionInstructions, SuggestionSource } from '../../core/composer/types.js';
import type { ActivityProps, GroupProps } from '../../core/props.js';
import type * as Core from '../../core/registry/types.js';
import type { UnknownArgs } from '../../core/schema/types.js';
import type { Turn } from '../../core/view-model/types.js';
import type { Framework, Render } from './hook-configs.js';

/** A config of the registry, with the framework's `render` in place of its own. */
type Rendered<F extends Framework, Config, Props> = Omit<Config, 'render'> & { render: Render<F, Props> };

export type MessageRendererConfig<F extends Framework> = Rendered<F, Core.MessageRendererConfig, Turn>;
export type CodeRendererConfig<F extends Framework> = Rendered<F, Core.CodeRendererConfig, Core.CodeProps>;
export type LinkRendererConfig<F extends Framework> = Rendered<F, Core.LinkRendererConfig, Core.LinkProps>;
export type GroupRendererConfig<F extends Framework> = Rendered<F, Core.GroupRendererConfig, GroupProps>;
export type ActivityRendererConfig<F extends Framework, Content = UnknownArgs> = Rendered<
  F,
  Core.ActivityRendererConfig,
  ActivityProps<Content>
>;

/** What `useConfigureSuggestions` takes: any value of the chat's `suggestions`, or an object that also names an agent. */
export type SuggestionsOptions =
  | SuggestionSource
  | (SuggestionInstructions & { agentId?: string })
  | { suggestions: SuggestionSource; agentId?: string }
  | null
  | undefined;

export type RegistryMethod =
  | 'registerMessageRenderer'
  | 'registerCodeRenderer'
  | 'registerLinkRenderer'
  | 'registerGroupRenderer'
  | 'registerActivityRenderer'
  | 'registerTrigger';

/** The fields of a config that are neither a function nor a component. */
const PLAIN_FIELDS = ['agentId', 'position', 'role', 'language', 'schemes', 'activityType', 'character'];

/** A text that changes exactly when a config has to be registered again. */
export const registrationKey = (config: object): string =>
  JSON.stringify(PLAIN_FIELDS.map((field) => Reflect.get(config, field)));

/**
 * Registers the host's latest config with the framework's renderer. The registry copies a config, so it is given
 * functions that call the latest `match` and `search`.
 */
export function registerLatest(
  registry: Record<RegistryMethod, (config: never) => Core.Undo>,
  method: RegistryMethod,
  latest: () => object,
  render: unknown,
): Core.Undo {
  const config: Record<string, unknown> = { ...latest(), render };
  for (const field of ['match', 'search']) {
    if (typeof config[field] !== 'function') continue;
    config[field] = (...args: unknown[]) => Reflect.get(latest(), field)(...args);
  }
  return registry[method](config as never);
}

/** Returns a config for the registry whose fields are getters of the host's latest options. */
export function liveSuggestions(latest: () => SuggestionsOptions): Core.SuggestionsConfig {
  return {
    get agentId() {
      const options = latest();
      return options && 'agentId' in options ? options.agentId : undefined;
    },
    get suggestions() {
      const options = latest() ?? undefined;
      return options && 'suggestions' in options ? options.suggestions : options;
    },
  };
}

/** A text that changes when the suggestions on screen may. A function's body is read only when it is called. */
export const suggestionsKey = (options: SuggestionsOptions): string =>
  `${typeof options} ${JSON.stringify(options)}`;
