import { type Ref, unref, watch } from 'vue';
import type { TriggerConfig } from '../../core/registry/types.js';
import {
  liveSuggestions,
  registerLatest,
  registrationKey,
  suggestionsKey,
  type SuggestionsOptions,
} from '../shared/renderer-configs.js';
import { useProviderContext } from './context.js';
import type { Deps } from './types.js';

/** Opens a list in the composer when a character starts a word, until the owning scope ends. */
export function useTrigger(config: TriggerConfig, deps: Deps = []): void {
  const { registry } = useProviderContext('useTrigger').provider;
  watch(
    [() => registrationKey(config), ...deps],
    (_values, _previous, onCleanup) =>
      onCleanup(registerLatest(registry, 'registerTrigger', () => config, undefined)),
    { immediate: true },
  );
}

/**
 * Offers suggestions until the owning scope ends, after those of the chat's own `suggestions`. It follows a ref.
 * A function is not a getter here: it is called after each reply.
 */
export function useConfigureSuggestions(
  options: SuggestionsOptions | Readonly<Ref<SuggestionsOptions>>,
  deps: Deps = [],
): void {
  const { registry } = useProviderContext('useConfigureSuggestions').provider;
  const latest = () => unref(options) as SuggestionsOptions;
  const config = liveSuggestions(latest);
  watch(
    [() => suggestionsKey(latest()), ...deps],
    (_values, _previous, onCleanup) => onCleanup(registry.addSuggestions(config)),
    { immediate: true },
  );
}
