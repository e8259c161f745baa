import { computed, type ComputedRef, type MaybeRefOrGetter, type ShallowRef, toValue, watch } from 'vue';
import { type AgentSnapshot, agentStore } from '../shared/agent-store.js';
import type { Conversation } from '../../headless/conversation.js';
import { isServerRender, useProviderContext, useStore } from './context.js';

/** The provider's conversation with an agent. Its thread is restored, and it stays connected. */
export function useConversation(
  hook: string,
  agentId: MaybeRefOrGetter<string | undefined>,
): ComputedRef<Conversation> {
  const { provider, agentId: providerAgentId } = useProviderContext(hook);
  const conversation = computed(() => provider.conversation(toValue(agentId) || providerAgentId.value));
  if (!isServerRender()) watch(conversation, (current) => provider.retain(current), { immediate: true });
  return conversation;
}

/** The provider's conversation with an agent, which that agent's first chat shows too. */
export function useAgent(options: { agentId?: MaybeRefOrGetter<string | undefined> } = {}): {
  agent: Readonly<ShallowRef<AgentSnapshot>>;
} {
  const conversation = useConversation('useAgent', () => toValue(options.agentId));
  return { agent: useStore(() => agentStore(conversation.value)) };
}
