import type { ContentPart, Usage } from '../../protocol/types.js';
import type { InterruptQuestion } from '../interrupts/question.js';
import type {
  ActivityProps,
  AnyCallProps,
  ApprovalProps,
  GroupProps,
  InterruptProps,
  MessageContent,
} from '../props.js';

interface Keyed {
  /** Tells the part from all others in its thread, for as long as it is shown. Use it as a list's key. */
  readonly key: string;
}

interface WrittenPart extends Keyed {
  readonly messageId: string;
  readonly text: string;
  /** More text may follow. */
  readonly streaming: boolean;
  /** Its run failed, or was stopped, before the text was complete. */
  readonly interrupted: boolean;
}

/** What the user typed, or the agent's Markdown. */
export interface TextPart extends WrittenPart {
  readonly type: 'text';
}

export interface ReasoningPart extends WrittenPart {
  readonly type: 'reasoning';
}

export interface FilePart extends Keyed {
  readonly type: 'file';
  readonly messageId: string;
  readonly file: Exclude<ContentPart, { type: 'text' }>;
}

export interface ToolCallPart extends Keyed, Readonly<AnyCallProps> {
  readonly type: 'toolCall';
  readonly messageId: string;
  /** The arguments as the model wrote them, which need not be valid JSON. */
  readonly argumentsText: string;
  /** Nothing is working on the call: it waits for a person, or for an earlier call. */
  readonly waiting: boolean;
}

export interface ActivityPart extends Keyed, Readonly<ActivityProps> {
  readonly type: 'activity';
  /** Its run is still going, so the content may change. */
  readonly streaming: boolean;
}

export type InterruptOutcome = 'answered' | 'approved' | 'declined' | 'cancelled' | 'expired';

/** What a view needs in order to draw an interrupt, besides a renderer's props. */
export interface InterruptDetails {
  readonly status: 'open' | 'resolved' | 'cancelled';
  /** What it was resolved with. */
  readonly payload?: unknown;
  /** How it ended. One that is `expired` may still be open, and can then only be cancelled. */
  readonly outcome?: InterruptOutcome;
  readonly question: InterruptQuestion;
  /** The call that it is about. One that the server has `withheld` is in no other part. */
  readonly toolCall?: { name: string; title?: string; args: unknown; withheld: boolean };
  /** Says no, in the way that the server expects. It is there if the question takes a yes or a no. */
  readonly decline?: (reason?: string) => void;
  /** It is there while the interrupt is an open approval of a call. */
  readonly approval?: ApprovalProps;
}

export interface InterruptPart extends Keyed, Readonly<InterruptProps>, InterruptDetails {
  readonly type: 'interrupt';
}

/** A part that a host's renderer may draw. */
export type CardPart = ToolCallPart | ActivityPart | InterruptPart;

/** Any part but a group. */
export type LeafPart = TextPart | ReasoningPart | FilePart | CardPart;

/** Parts that fold into one line. */
export interface GroupPart extends Keyed, Readonly<GroupProps> {
  readonly type: 'group';
  readonly calls: readonly ToolCallPart[];
  readonly parts: readonly TurnPart[];
  /** It is to be shown open until a person closes it, as when it holds a card that may not be folded. */
  readonly startsOpen: boolean;
  /** Something in it waits for a person, so it must not be shown closed. */
  readonly holdsQuestion: boolean;
}

export type TurnPart = LeafPart | GroupPart;

/** A page or document that the server named as a source of a reply. The URL comes from the agent, unchecked. */
export interface Source {
  readonly title?: string;
  readonly url?: string;
}

export type Rating = 'up' | 'down';

/** One message of the user, or all that the agent did in answer. A turn that did not change keeps its identity. */
export interface Turn {
  /** Stays the same when messages are renamed, and after a reload. Each alternative has its own. */
  readonly id: string;
  readonly role: 'user' | 'assistant';
  /** What to draw, in order. A part that did not change keeps its identity. */
  readonly parts: readonly TurnPart[];
  /** The user's text, or the reply's Markdown without reasoning and sub-agents' text. Messages are joined by a blank line. */
  readonly text: string;
  /** The agent is still working on it. */
  readonly streaming: boolean;
  /** It was stopped or cut off. */
  readonly interrupted: boolean;
  /** Milliseconds since 1970, if known. */
  readonly createdAt?: number;
  readonly rating?: Rating;
  /** The tokens that the reply's runs used, if the server said. */
  readonly usage?: Usage;
  readonly sources: readonly Source[];
  /** Which of its alternatives this is, counted from 0. */
  readonly branch: { readonly index: number; readonly count: number };
}

/** What the composer holds. */
export interface Draft {
  readonly text: string;
  readonly attachments: readonly ContentPart[];
}

/** A message that waits for its turn. */
export interface QueuedMessage {
  readonly id: string;
  readonly text: string;
  readonly content: MessageContent;
}
