import type { CopilotChat } from '../chat/chat.js';
import type { SharedOptions } from '../context.js';
import type { GenerativeController } from './controller.js';
import type { ChatView } from '../chat/chat-view.js';

const optionsOf = <T extends object>(value: T | boolean | string | undefined): Partial<T> =>
  typeof value === 'object' && value ? value : {};

/** A live view of a chat for generative UI, with its provider's options wherever it has none of its own. */
export function generativeHost(
  chat: CopilotChat,
  view: ChatView,
): ConstructorParameters<typeof GenerativeController>[1] {
  const option = <Name extends keyof SharedOptions & keyof CopilotChat>(name: Name): SharedOptions[Name] =>
    (chat[name] ?? chat.provider?.options[name]) as SharedOptions[Name];
  return {
    element: chat,
    get conversation() {
      return chat.conversation;
    },
    get switches() {
      return {
        a2ui: option('a2ui'),
        openGenerativeUI: option('openGenerativeUI'),
        mcpApps: option('mcpApps'),
      };
    },
    get labels() {
      return chat.labels ?? {};
    },
    get sandboxUrl() {
      return option('sandboxUrl');
    },
    get a2ui() {
      return optionsOf(option('a2ui'));
    },
    get openGenerativeUI() {
      return optionsOf(option('openGenerativeUI'));
    },
    mayLoad: (url) => view.settings.mayLoad(url),
  };
}
