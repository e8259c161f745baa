import type { Draft } from '../../core/view-model/types.js';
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
  draft?: Partial<Draft>;
  messages?: readonly Message[];
}

/** The options that hold one chat's data. */
export type ChatDataName = 'messages' | 'state' | 'draft' | 'open';

/** What a framework's provider takes. */
export type AppOptions = Omit<ChatOptions, ChatDataName>;

/** `onCopilotSubmit` for `copilot-submit`, and so on. */
export type ChatListeners = {
  [
    Type in keyof ChatEventMap as Type extends `copilot-${infer Name}`
      ? `onCopilot${Capitalize<Name>}`
      : never
  ]?: (event: ChatEventMap[Type]) => void;
};

/** A value, or the same value as an attribute's text. */
type OrAttributeText<Value> =
  Value | (true extends Value ? '' : never) | (number extends Value ? `${number}` : never);

/**
 * A tag's properties and its attributes, given a table of attribute names by property. Both accept text,
 * because Vue checks an attribute under the name of its property.
 */
type Fields<Table> = {
  [Name in keyof Table & keyof ChatOptions as Name | (Table[Name] & string)]?: OrAttributeText<
    ChatOptions[Name]
  >;
};

export type ChatTagFields = Fields<typeof SHARED_OPTIONS & typeof VIEW_OPTIONS>;
export type ProviderTagFields = Fields<typeof SHARED_OPTIONS>;

export type MarkdownTagFields = Pick<
  ChatTagFields,
  'mediaOrigins' | 'media-origins' | 'headingLevel' | 'heading-level' | 'math' | 'locale' | 'labels'
> & { text?: string; streaming?: boolean };

export interface ToolRendererTagFields {
  name: string;
  element: string;
  agentId?: string;
  'agent-id'?: string;
}
