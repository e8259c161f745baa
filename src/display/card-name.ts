import type { CardPart } from '../core/view-model/types.js';

/** What an error calls a card. */
export function nameOfCard(part: CardPart): string {
  switch (part.type) {
    case 'toolCall':
      return part.name;
    case 'activity':
      return part.activityType;
    case 'interrupt':
      return part.interrupt.reason;
  }
}
