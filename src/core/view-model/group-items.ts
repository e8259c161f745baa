// What grouping needs to know about each part.
import type { Card } from '../cards.js';
import type { Entry } from '../transcript/entries.js';
import type { LeafPart, ToolCallPart, TurnPart } from './types.js';

/** A part or a whole group, with what the group around it needs to know. */
export interface GroupItem {
  part: TurnPart;
  /** Whether it is a call that may be folded, a part that may lie between two such calls, or neither. */
  folds: 'call' | 'between' | 'never';
  calls: readonly ToolCallPart[];
  asksPerson: boolean;
  /** The agent or a handler is at work on it. */
  isWorking: boolean;
  /** A host's renderer draws it, and has not said that it may be folded. */
  mustShow: boolean;
}

const NO_CALLS: readonly ToolCallPart[] = [];

/** A text that starts with more white space than this is taken to have words. */
const MAX_BLANK_LENGTH = 100;

/** Models often write a line break between two calls. It shows nothing, so it must not split their group. */
const isBlank = (text: string): boolean => text.length <= MAX_BLANK_LENGTH && !text.trim();

export function toGroupItem(part: LeafPart, entry: Entry, card: Card | undefined): GroupItem {
  const item: GroupItem = {
    part,
    folds: 'never',
    calls: NO_CALLS,
    asksPerson: false,
    isWorking: false,
    mustShow: !!card?.render && !card.foldable,
  };
  switch (part.type) {
    case 'toolCall': {
      const isOpen = part.status !== 'complete';
      const isQueued = entry.kind === 'call' && entry.state === 'queued';
      return {
        ...item,
        folds: card?.foldable ? 'call' : 'never',
        calls: [part],
        asksPerson: isOpen && part.waiting && !isQueued,
        isWorking: isOpen && !part.waiting,
      };
    }
    case 'reasoning':
      return { ...item, folds: 'between', isWorking: part.streaming };
    case 'text':
      return isBlank(part.text) ? { ...item, folds: 'between' } : item;
    case 'activity':
      return card?.render ? item : { ...item, folds: 'between' };
    case 'interrupt':
      return { ...item, asksPerson: part.status === 'open' };
    case 'file':
      return item;
  }
}
