import { useMemo, useSyncExternalStore } from 'react';
import { type ThreadsSnapshot, threadsStore } from '../shared/threads-store.js';
import { useConversation } from './context.js';

/** The threads of the provider's conversation with an agent, for a list of the app's own. */
export function useThreads({ agentId }: { agentId?: string } = {}): ThreadsSnapshot {
  const conversation = useConversation('useThreads', agentId);
  const store = useMemo(() => threadsStore(conversation), [conversation]);
  return useSyncExternalStore(store.subscribe, store.get, () => store.serverSnapshot);
}
