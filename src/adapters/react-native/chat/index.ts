export { CopilotChat } from './chat.js';

export type { CopilotChatProps } from './props.js';
export type { ChatTheme } from './theme.js';
