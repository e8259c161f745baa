import type { Conversation } from '../../headless/conversation.js';
import { Provider, type ProviderOptions } from '../../headless/provider.js';

/** The provider of a framework's app. A conversation that a hook has used goes on for as long as it lives. */
export class AppProvider extends Provider {
  readonly #known = new Set<Conversation>();
  readonly #holds = new Map<Conversation, () => void>();

  /** Frameworks pass the options anew on every render, and only a change is worth telling the chats. */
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
    this.#known.add(conversation);
    return conversation;
  }

  /** The conversation in which a call was made. */
  conversationOf(toolCallId: string): Conversation | undefined {
    return [...this.#known].find((conversation) => conversation.call(toolCallId));
  }

  hold(conversation: Conversation): void {
    if (!this.#holds.has(conversation)) this.#holds.set(conversation, conversation.retain());
  }

  /** Lets go of every conversation. They can be held again, as when React runs its effects twice. */
  release(): void {
    for (const release of this.#holds.values()) release();
    this.#holds.clear();
  }
}
