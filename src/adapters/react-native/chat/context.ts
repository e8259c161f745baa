import { createContext, useContext } from 'react';
import type { ChatLabels } from '../../../elements/labels.js';
import type { Conversation } from '../../../headless/conversation.js';
import type { ChatCommands } from './commands.js';
import type { ChatTheme } from './theme.js';

/** What every view of one chat shares. A new value draws every turn again, so equal props give the same one. */
export interface ChatContextValue {
  conversation: Conversation;
  commands: ChatCommands;
  labels: ChatLabels;
  theme: ChatTheme;
  /** Whether an image may be requested without a tap. */
  mayLoad(url: string): boolean;
  math: boolean;
  feedback: boolean;
  showSteps: boolean;
  canCopy: boolean;
  canAttach: boolean;
}

export const ChatContext = createContext<ChatContextValue | undefined>(undefined);

export const useChat = (): ChatContextValue => useContext(ChatContext)!;

/** Returns a hook that gives the styles for the chat's theme. They are built once for each theme. */
export function themedStyles<Styles>(build: (theme: ChatTheme) => Styles): () => Styles {
  const built = new WeakMap<ChatTheme, Styles>();
  return function useStyles() {
    const { theme } = useChat();
    if (!built.has(theme)) built.set(theme, build(theme));
    return built.get(theme)!;
  };
}
