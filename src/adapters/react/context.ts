import { createContext, useContext, useEffect } from 'react';
import type { AppProvider } from '../shared/app-provider.js';
import { noProvider } from '../shared/configs.js';
import type { Conversation } from '../../headless/conversation.js';

/** `agentId` is here as well as in the provider's options, which only follow once a render is committed. */
export interface Provided {
  provider: AppProvider;
  agentId: string;
}

export const ProviderContext = createContext<Provided | undefined>(undefined);

export function useProvided(hook: string): Provided {
  const provided = useContext(ProviderContext);
  if (!provided) throw noProvider(hook);
  return provided;
}

/** The provider's conversation with an agent. With `start`, it is restored and kept going. */
export function useConversation(hook: string, agentId: string | undefined, start = true): Conversation {
  const { provider, agentId: own } = useProvided(hook);
  const conversation = provider.conversation(agentId || own);
  useEffect(() => {
    if (start) provider.hold(conversation);
  }, [provider, conversation, start]);
  return conversation;
}
