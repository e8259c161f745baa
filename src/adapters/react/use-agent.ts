import { useMemo, useSyncExternalStore } from 'react';
import { type AgentSnapshot, agentStore } from '../shared/agent-store.js';
import { useConversation } from './context.js';

/** The provider's conversation with an agent, which that agent's first chat shows too. */
export function useAgent({ agentId }: { agentId?: string } = {}): { agent: AgentSnapshot } {
  const conversation = useConversation('useAgent', agentId);
  const store = useMemo(() => agentStore(conversation), [conversation]);
  return { agent: useSyncExternalStore(store.subscribe, store.get, () => store.serverSnapshot) };
}
