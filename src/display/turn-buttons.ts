// Which buttons a turn has.
import type { ChatStatus } from '../core/props.js';
import type { Turn } from '../core/view-model/types.js';

/** Whether the last turn may still grow, or waits for an answer. */
export const isUnderWay = (status: ChatStatus): boolean => status === 'running' || status === 'waiting';

/** A reply that holds only reasoning, activities or interrupts has nothing to copy or to rate. */
const hasMessage = (turn: Turn): boolean =>
  turn.parts.some(({ type }) => ['text', 'toolCall', 'file', 'group'].includes(type));

/** Whether a turn can be copied, and edited or rated. A reply can once the agent has nothing more to add to it. */
export const hasButtons = (turn: Turn, isFinished: boolean): boolean =>
  turn.role === 'user' || (isFinished && hasMessage(turn));

/** A reply that is empty, or waits for an answer, is still the way to its alternatives. */
export const hasSwitcher = (turn: Turn): boolean => turn.branch.count > 1 && !turn.streaming;

/** A version that failed before it said anything loses its Retry once another has been shown, so it offers Regenerate. */
export const hasOnlyRegenerate = (turn: Turn, isFinished: boolean): boolean =>
  isFinished && hasSwitcher(turn) && !hasButtons(turn, isFinished);

/** The id of a reply that opens the thread. It answers nothing, so there is nothing to ask again. */
export const greetingId = ([first]: readonly Pick<Turn, 'id' | 'role'>[]): string | undefined =>
  first?.role === 'assistant' ? first.id : undefined;

/** The message that feedback names for a reply: its last text, or else its last message of any kind. */
export function ratedMessageId({ id, parts }: Turn): string {
  const lastText = parts.findLast((part) => part.type === 'text');
  const part = lastText ?? parts.findLast((each) => each.type === 'toolCall' || each.type === 'file');
  return part?.messageId ?? id;
}
