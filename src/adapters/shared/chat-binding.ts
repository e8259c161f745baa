import '../../index.js';
import type { Provider } from '../../headless/provider.js';
import type { CopilotChat } from '../../elements/chat/chat.js';
import { type ChatOptionName, SHARED_OPTIONS, VIEW_OPTIONS } from '../../elements/options.js';
import { deepEqual, defined } from '../../util/json.js';
import type { AppOptions, ChatOptions } from './chat-types.js';

const SHARED_NAMES = Object.keys(SHARED_OPTIONS) as ChatOptionName[];
const VIEW_NAMES = Object.keys(VIEW_OPTIONS) as ChatOptionName[];
export const OPTION_NAMES = [...SHARED_NAMES, ...VIEW_NAMES];

/** The options that a framework's provider hands down itself, as `<copilot-provider>` does not have them. */
export const LOOKS = [
  'layout',
  'threadList',
  'allowAttachments',
  'feedback',
  'suggestions',
  'labels',
  'headingLevel',
] as const satisfies readonly (keyof AppOptions)[];

/** The conversation that each chat last asked for. A chat that got one of its own instead keeps that. */
const seats = new WeakMap<CopilotChat, object>();

/**
 * Has a chat show the provider's conversation with its agent, or one of its own if another chat is
 * showing that. The returned function frees the conversation, and leaves the chat as it is.
 */
export function seat(chat: CopilotChat, provider: Provider): () => void {
  const shared = provider.conversation(chat.agentId);
  if (seats.get(chat) === shared && chat.conversation !== shared) return () => {};
  const { conversation, release } = provider.claim(chat.agentId);
  seats.set(chat, shared);
  Object.assign(chat, { provider, conversation });
  return release;
}

/** Keeps a chat in step with the props of a framework's `CopilotChat`, and with its provider. */
export class ChatBinding {
  #applied: ChatOptions = {};
  #own: ChatOptions = {};
  #provider?: Provider<AppOptions>;
  #undos: (() => void)[] = [];

  constructor(private readonly chat: CopilotChat) {}

  /** Sets what has changed since the last call. Under a provider, `own` names the agent. */
  update(own: ChatOptions, provider: Provider<AppOptions> | undefined): void {
    const looks = Object.fromEntries(LOOKS.map((name) => [name, provider?.options[name]]));
    const options = { ...looks, ...defined((this.#own = own)) };
    const moved = provider !== this.#provider || options.agentId !== this.#applied.agentId;
    // Which conversation to show depends on the first group, and the second is about that conversation.
    this.#apply(SHARED_NAMES, options);
    if (provider && moved) {
      this.release();
      this.#provider = provider;
      this.#undos = [seat(this.chat, provider), provider.subscribe(() => this.update(this.#own, provider))];
    }
    this.#apply(VIEW_NAMES, options);
    this.#applied = options;
  }

  /** The next `update` takes the conversation up again. */
  release(): void {
    for (const undo of this.#undos.splice(0)) undo();
    this.#provider = undefined;
  }

  #apply(names: ChatOptionName[], options: ChatOptions): void {
    for (const name of names) {
      const [before, value] = [this.#applied[name], options[name]];
      // A literal is a new object on every render, and setting one of these two replaces the chat's own.
      const same = name === 'messages' || name === 'state' ? deepEqual(before, value) : before === value;
      if (!same) Object.assign(this.chat, { [name]: value });
    }
  }
}
