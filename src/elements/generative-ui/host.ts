import type { GenerativeHost } from '../../generative/options.js';
import type { Conversation } from '../../headless/conversation.js';
import type { SharedOptions } from '../context.js';
import type { Settings } from '../settings.js';

/** What generative UI reads from the chat element. */
export interface GenerativeChat extends HTMLElement {
  readonly conversation: Conversation;
}

/** The options of a switch such as `a2ui`, which may also be only on or off. */
const optionsOf = <T extends object>(value: T | boolean | string | undefined): Partial<T> =>
  typeof value === 'object' && value ? value : {};

/** A chat as generative UI sees it. Its members are getters, so they follow the chat's options. */
export function generativeHost(
  chat: GenerativeChat,
  settings: () => Settings,
  send: GenerativeHost['send'],
): GenerativeHost {
  const options = (): SharedOptions => chat.conversation.options;
  return {
    element: chat,
    send,
    get conversation() {
      return chat.conversation;
    },
    get labels() {
      return settings().labels;
    },
    get sandboxUrl() {
      return options().sandboxUrl;
    },
    get a2ui() {
      return optionsOf(options().a2ui);
    },
    get openGenerativeUI() {
      return optionsOf(options().openGenerativeUI);
    },
    mayLoad: (url) => settings().mayLoad(url),
  };
}
