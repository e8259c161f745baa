import type { Message } from '../../protocol/types.js';

/** A short title for a button, and the message that the button sends. */
export interface SuggestedMessage {
  title: string;
  message: string;
}

/** A prompt to offer: its text, or a short title and the message that it sends. */
export type Suggestion = string | SuggestedMessage;

/** Has a runtime's model write the suggestions after each reply. */
export interface SuggestionInstructions {
  /** Tells the model what kind of prompts to offer. */
  instructions: string;
  /** The most that are shown, 3 if unset. */
  max?: number;
}

/** Called after each reply. The next message aborts `signal`. */
export type SuggestionFunction = (context: {
  messages: Message[];
  signal: AbortSignal;
}) => readonly Suggestion[] | undefined | Promise<readonly Suggestion[] | undefined>;

/** Where suggestions come from: a fixed list, a runtime's model, or the host's function. */
export type SuggestionSource = readonly Suggestion[] | SuggestionInstructions | SuggestionFunction;

/** One choice in a trigger's list. */
export interface TriggerItem {
  label: string;
  description?: string;
  /** Replaces the typed word, exactly as it is. Without it, the word is removed. */
  insert?: string;
  /** Called after the word has been replaced. */
  run?: () => unknown;
}

/** Gives the items for what follows the trigger's character. `signal` aborts when the query changes. */
export type TriggerSearch = (
  query: string,
  context: { signal: AbortSignal },
) => readonly TriggerItem[] | Promise<readonly TriggerItem[]>;
