import type { CopilotChat } from '../../elements/chat/chat.js';
import type { SharedOptions } from '../../elements/context.js';
import type { ChatEventMap } from '../../elements/events.js';
import type { SHARED_OPTIONS, VIEW_OPTIONS } from '../../elements/options.js';
import type { Message } from '../../protocol/types.js';

/** Everything that can be set on a chat. */
export interface ChatOptions
  extends
    SharedOptions,
    Partial<Pick<CopilotChat, Exclude<keyof typeof VIEW_OPTIONS, 'threadId' | 'messages' | 'draft'>>> {
  draft?: Partial<CopilotChat['draft']>;
  messages?: readonly Message[];
}

/** What a framework's provider takes: every option but those that hold one chat's data. */
export type AppOptions = Omit<ChatOptions, 'messages' | 'state' | 'draft' | 'open'>;

/** `onCopilotSubmit` for `copilot-submit`, and so on. */
export type ChatListeners = {
  [
    Type in keyof ChatEventMap as Type extends `copilot-${infer Name}`
      ? `onCopilot${Capitalize<Name>}`
      : never
  ]?: (event: ChatEventMap[Type]) => void;
};

/** A value, or the text of an attribute that stands for it. */
type OrText<Value> = Value | (true extends Value ? '' : never) | (number extends Value ? `${number}` : never);

/**
 * A tag's properties and its attributes, given a table from the one to the other. Both take text,
 * because Vue checks an attribute under the name of its property.
 */
type Fields<Table> = {
  [Name in keyof Table & keyof ChatOptions as Name | (Table[Name] & string)]?: OrText<ChatOptions[Name]>;
};

type Table = typeof SHARED_OPTIONS & typeof VIEW_OPTIONS;

export type ChatTagFields = Fields<Table>;
export type ProviderTagFields = Fields<typeof SHARED_OPTIONS>;

export interface ToolRendererTagFields {
  name: string;
  element: string;
  agentId?: string;
  'agent-id'?: string;
}
