import type { Conversation } from '../../headless/conversation.js';
import { Provider, type ProviderOptions } from '../../headless/provider.js';

/** The provider of a framework's app. It keeps each conversation that a hook has used alive until it is released. */
export class AppProvider extends Provider {
  readonly #conversations = new Set<Conversation>();
  readonly #releases = new Map<Conversation, () => void>();

  /** Frameworks pass the options again on every render, so the chats are notified only if one has changed. */
  override configure(options: ProviderOptions): void {
    const before = this.options;
    const names = Object.keys({ ...before, ...options }) as (keyof ProviderOptions)[];
    if (names.every((name) => before[name] === options[name])) return;
    super.configure(options);
    if (options.agentId !== before.agentId && options.threadId)
      this.conversation().openThread(options.threadId);
  }

  override conversation(agentId?: string): Conversation {
    const conversation = super.conversation(agentId);
    this.#conversations.add(conversation);
    return conversation;
  }

  /** The conversation in which a call was made. */
  conversationOf(toolCallId: string): Conversation | undefined {
    return [...this.#conversations].find((conversation) => conversation.call(toolCallId));
  }

  /** Restores the conversation's thread, and keeps it connected until `release` is called. */
  retain(conversation: Conversation): void {
    if (!this.#releases.has(conversation)) this.#releases.set(conversation, conversation.retain());
  }

  /** Releases every conversation. They can be retained again, which happens when React runs its effects twice. */
  release(): void {
    for (const release of this.#releases.values()) release();
    this.#releases.clear();
  }
}
