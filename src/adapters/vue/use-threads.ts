import { computed, type ComputedRef, type MaybeRefOrGetter, toValue } from 'vue';
import { type ThreadsActions, threadsStore, type ThreadsValues } from '../shared/threads-store.js';
import { useStore } from './context.js';
import { useConversation } from './use-agent.js';

type ThreadsRefs = { [Name in keyof ThreadsValues]: ComputedRef<ThreadsValues[Name]> };

/** The threads of the provider's conversation with an agent, for a list of the app's own. The values are refs. */
export function useThreads(
  options: { agentId?: MaybeRefOrGetter<string | undefined> } = {},
): ThreadsRefs & ThreadsActions {
  const conversation = useConversation('useThreads', () => toValue(options.agentId));
  const list = useStore(() => threadsStore(conversation.value));
  return {
    threads: computed(() => list.value.threads),
    isLoading: computed(() => list.value.isLoading),
    error: computed(() => list.value.error),
    hasMore: computed(() => list.value.hasMore),
    loadMore: () => list.value.loadMore(),
    search: (query) => list.value.search(query),
    refresh: () => list.value.refresh(),
    open: (id) => list.value.open(id),
    create: () => list.value.create(),
    rename: (id, title) => list.value.rename(id, title),
    remove: (id) => list.value.remove(id),
  };
}
