import { createContext, useContext, useEffect } from 'react';
import type { AppProvider } from '../shared/app-provider.js';
import { missingProviderError } from '../shared/registration.js';
import type { Conversation } from '../../headless/conversation.js';

/** `agentId` is repeated here, because the provider's options are updated only after a render is committed. */
export interface ProviderContextValue {
  provider: AppProvider;
  agentId: string;
}

export const ProviderContext = createContext<ProviderContextValue | undefined>(undefined);

export function useProviderContext(hook: string): ProviderContextValue {
  const context = useContext(ProviderContext);
  if (!context) throw missingProviderError(hook);
  return context;
}

/** The provider's conversation with an agent. With `retain`, its thread is restored and it stays connected. */
export function useConversation(hook: string, agentId: string | undefined, retain = true): Conversation {
  const { provider, agentId: providerAgentId } = useProviderContext(hook);
  const conversation = provider.conversation(agentId || providerAgentId);
  useEffect(() => {
    if (retain) provider.retain(conversation);
  }, [provider, conversation, retain]);
  return conversation;
}
