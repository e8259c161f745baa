import { useEffect, useState } from 'react';
import type { TriggerConfig } from '../../core/registry/types.js';
import {
  liveSuggestions,
  registerLatest,
  registrationKey,
  suggestionsKey,
  type SuggestionsOptions,
} from '../shared/renderer-configs.js';
import { useProviderContext } from './context.js';
import { useLatest } from './use-registration.js';

/** Opens a list in the composer when a character starts a word. It always calls the latest `search`. */
export function useTrigger(config: TriggerConfig, deps: readonly unknown[] = []): void {
  const { registry } = useProviderContext('useTrigger').provider;
  const latest = useLatest(config);
  useEffect(
    () => registerLatest(registry, 'registerTrigger', () => latest.current, undefined),
    [registry, registrationKey(config), ...deps],
  );
}

/** Offers suggestions while the component is mounted, after those of the chat's own `suggestions`. */
export function useConfigureSuggestions(options: SuggestionsOptions, deps: readonly unknown[] = []): void {
  const { registry } = useProviderContext('useConfigureSuggestions').provider;
  const latest = useLatest(options);
  // What was generated belongs to this object, and so outlasts a new registration.
  const [config] = useState(() => liveSuggestions(() => latest.current));
  useEffect(() => registry.addSuggestions(config), [registry, suggestionsKey(options), ...deps]);
}
