import type { ReactNode } from 'react';
import type { MessageContent } from '../../../core/props.js';
import type { Rating } from '../../../core/view-model/types.js';
import type { Labels } from '../../../elements/labels.js';
import type { Problem } from '../../../protocol/problems.js';
import type { ChatTheme } from './theme.js';

/** A file as a native picker gives it. It has no bytes, so it needs the provider's `upload`, which gets it as it is. */
export interface PickedFile {
  uri: string;
  name: string;
  type: string;
}

export interface CopilotChatProps {
  /** Shows the conversation with this agent, in place of the provider's. */
  agentId?: string;
  /** Loads a shipped translation, such as `de` or `pt-BR`. */
  locale?: string;
  /** Every string that the chat shows or speaks. Those left out follow `locale`, or else stay English. */
  labels?: Labels;
  /** Follows the system, if unset. */
  colorScheme?: 'light' | 'dark';
  /** Changes the theme of the colour scheme that is in use. */
  theme?: Partial<ChatTheme>;
  /** The origins whose images load without a tap, separated by spaces, or `*` for all. */
  mediaOrigins?: string;
  /** With `off`, TeX delimiters are ordinary Markdown. Otherwise a formula is shown as it was written. */
  math?: 'on' | 'off';
  /** Shows thumbs up and down under replies. */
  feedback?: boolean;
  /** Shows the names of the run's steps as its progress. */
  showSteps?: boolean;
  /** Shown while the thread has no messages. */
  empty?: ReactNode;
  /** How far the chat's top is from the top of the screen. The chat measures that, if unset. */
  keyboardVerticalOffset?: number;
  /** Puts a text on the clipboard. Without it there are no copy buttons, as React Native has no clipboard. */
  onCopy?(text: string): unknown;
  /** Lets the person choose files. Without it there is no button for attaching. */
  onPickFiles?(): Promise<Iterable<File | PickedFile> | undefined>;
  /** Opens a link, in place of `Linking.openURL`. */
  onOpenLink?(url: string): unknown;
  /** Called before a person's message is sent. Returning `false` cancels it. */
  onSubmit?(message: { text: string; content: MessageContent }): boolean | void;
  onFeedback?(feedback: { messageId: string; value: Rating | null }): void;
  onError?(problem: Problem): void;
}
