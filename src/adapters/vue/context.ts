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
import { missingProviderError } from '../shared/registration.js';
import type { Store } from '../shared/throttled-store.js';

export interface ProviderContextValue {
  provider: AppProvider;
  /** The provider's own agent. */
  agentId: Readonly<Ref<string>>;
}

export const providerKey: InjectionKey<ProviderContextValue> = Symbol('CopilotKitProvider');

export function useProviderContext(hook: string): ProviderContextValue {
  if (!hasInjectionContext())
    throw new Error(`${hook} must be called in setup(), below <CopilotKitProvider>.`);
  const context = inject(providerKey, undefined);
  if (!context) throw missingProviderError(hook);
  return context;
}

export const isServerRender = (): boolean => !!inject(ssrContextKey, undefined);

/** A ref that follows the store that `source` returns, until the owning scope ends. */
export function useStore<T>(source: () => Pick<Store<T>, 'get' | 'subscribe'>): Readonly<ShallowRef<T>> {
  const value = shallowRef<T>();
  const isServer = isServerRender();
  watch(
    source,
    (store, _previous, onCleanup) => {
      const update = (): void => {
        value.value = store.get();
      };
      if (!isServer) onCleanup(store.subscribe(update));
      update();
    },
    { immediate: true },
  );
  return value as ShallowRef<T>;
}
