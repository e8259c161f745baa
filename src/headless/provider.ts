import { DEFAULT_AGENT } from '../core/ports/transport.js';
import { Conversation } from './conversation.js';
import { Observable } from '../util/observable.js';
import type { ConversationOptions } from '../core/options.js';
import { Registry } from '../core/registry/registry.js';

export interface ProviderOptions extends ConversationOptions {
  /** The thread of the provider's conversation with its own agent. */
  threadId?: string;
}

/**
 * What the chats and hooks under one provider share: a registry, options, and one conversation for each agent.
 * It starts nothing by itself, so it can be made on a server. It notifies when its options change.
 */
export class Provider<Options extends ProviderOptions = ProviderOptions> extends Observable {
  readonly registry = new Registry();
  readonly #conversations = new Map<string, Conversation>();
  readonly #shown = new Set<Conversation>();

  constructor(public options: Options) {
    super();
  }

  configure(options: Options): void {
    const moved = options.threadId !== this.options.threadId;
    this.options = options;
    if (moved) this.conversation().openThread(options.threadId);
    this.notify();
  }

  /** The conversation with an agent, which hooks and that agent's first chat have in common. */
  conversation(agentId?: string): Conversation {
    const own = this.options.agentId || DEFAULT_AGENT;
    const id = agentId || own;
    let conversation = this.#conversations.get(id);
    if (!conversation) {
      conversation = new Conversation({ agentId: id }, this);
      if (id === own) conversation.openThread(this.options.threadId);
      this.#conversations.set(id, conversation);
    }
    return conversation;
  }

  /** A conversation for a chat to show. Two chats never share one, so a second chat gets its own. */
  claim(agentId?: string): { conversation: Conversation; release(): void } {
    const shared = this.conversation(agentId);
    const conversation = this.#shown.has(shared)
      ? new Conversation({ agentId: shared.agentId }, this)
      : shared;
    this.#shown.add(conversation);
    return { conversation, release: () => void this.#shown.delete(conversation) };
  }
}
