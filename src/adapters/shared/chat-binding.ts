import '../../index.js';
import type { CopilotChat } from '../../elements/chat/chat.js';
import { type ChatOptionName, SHARED_OPTIONS, VIEW_OPTIONS } from '../../elements/options.js';
import type { Provider } from '../../headless/provider.js';
import { deepEqual } from '../../util/json.js';
import type { AppOptions, ChatOptions } from './chat-types.js';
import { withInheritedOptions } from './inherited-options.js';

const SHARED_NAMES = Object.keys(SHARED_OPTIONS) as ChatOptionName[];
const VIEW_NAMES = Object.keys(VIEW_OPTIONS) as ChatOptionName[];
export const OPTION_NAMES = [...SHARED_NAMES, ...VIEW_NAMES];

/** Setting one of these replaces what the chat holds, and a literal is a new object on every render. */
const COMPARED_BY_CONTENT: string[] = ['messages', 'state', 'draft'];

/** The provider's conversation that each chat last asked for, whether or not it got that one. */
const requestedConversations = new WeakMap<CopilotChat, object>();

/**
 * Makes a chat show the provider's conversation with its agent. If another chat already shows that one, this
 * chat gets a conversation of its own. The returned function frees the conversation for other chats.
 */
export function bindConversation(chat: CopilotChat, provider: Provider): () => void {
  const shared = provider.conversation(chat.agentId);
  const hasOwnConversation = requestedConversations.get(chat) === shared && chat.conversation !== shared;
  if (hasOwnConversation) return () => {};
  const { conversation, release } = provider.claim(chat.agentId);
  requestedConversations.set(chat, shared);
  Object.assign(chat, { conversation, provider });
  return release;
}

/**
 * The attributes of the tag that a framework renders, which a server's HTML then has too. With `layout`, a popup takes
 * no room in the page. `data-hydrating` hides a chat that is defined before it has its options, which would move things.
 */
export function tagAttributes({ layout }: ChatOptions): Record<string, string> {
  return { 'data-hydrating': '', ...(layout && { layout }) };
}

/** Keeps a chat element in step with the props of a framework's `CopilotChat`, and with its provider. */
export class ChatBinding {
  #props: ChatOptions = {};
  #applied: ChatOptions = {};
  #provider?: Provider<AppOptions>;
  #undos: (() => void)[] = [];

  constructor(private readonly chat: CopilotChat) {
    chat.removeAttribute('data-hydrating');
  }

  /** Sets the options that have changed since the last call. Under a provider, `props` must include `agentId`. */
  update(props: ChatOptions, provider: Provider<AppOptions> | undefined): void {
    this.#props = props;
    const options = withInheritedOptions(props, provider?.options);
    const needsBinding = provider !== this.#provider || options.agentId !== this.#applied.agentId;
    // The order matters. The shared options choose the conversation, and the view's options then act on it.
    this.#apply(SHARED_NAMES, options);
    if (provider && needsBinding) this.#bind(provider);
    this.#apply(VIEW_NAMES, options);
    this.#applied = options;
  }

  /** Frees the provider's conversation. The next `update` binds it again. */
  release(): void {
    for (const undo of this.#undos.splice(0)) undo();
    this.#provider = undefined;
  }

  #bind(provider: Provider<AppOptions>): void {
    this.release();
    this.#provider = provider;
    this.#undos = [
      bindConversation(this.chat, provider),
      provider.subscribe(() => this.update(this.#props, provider)),
    ];
  }

  #apply(names: ChatOptionName[], options: ChatOptions): void {
    for (const name of names) {
      const before = this.#applied[name];
      const value = options[name];
      const isSame = COMPARED_BY_CONTENT.includes(name) ? deepEqual(before, value) : before === value;
      if (!isSame) Object.assign(this.chat, { [name]: value });
    }
  }
}
