import {
  hasInjectionContext,
  inject,
  type InjectionKey,
  type Ref,
  shallowRef,
  type ShallowRef,
  ssrContextKey,
  watch,
} from 'vue';
import type { AppProvider } from '../shared/app-provider.js';
import { noProvider } from '../shared/configs.js';
import type { Store } from '../shared/store.js';

export interface Provided {
  provider: AppProvider;
  /** The provider's own agent. */
  agentId: Readonly<Ref<string>>;
}

export const providerKey: InjectionKey<Provided> = Symbol('CopilotKitProvider');

export function useProvided(hook: string): Provided {
  if (!hasInjectionContext())
    throw new Error(`${hook} must be called in setup(), below <CopilotKitProvider>.`);
  const provided = inject(providerKey, undefined);
  if (!provided) throw noProvider(hook);
  return provided;
}

export const isServerRender = (): boolean => !!inject(ssrContextKey, undefined);

/** A ref that follows the store that `source` gives, until the owning scope ends. */
export function useStore<T>(source: () => Pick<Store<T>, 'get' | 'subscribe'>): Readonly<ShallowRef<T>> {
  const value = shallowRef<T>();
  const server = isServerRender();
  watch(
    source,
    (store, _previous, onCleanup) => {
      if (!server) onCleanup(store.subscribe(() => (value.value = store.get())));
      value.value = store.get();
    },
    { immediate: true },
  );
  return value as ShallowRef<T>;
}
