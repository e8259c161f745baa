// Turns one entry of the transcript into the parts that a view draws.
import type { Card, InterruptCard } from '../cards.js';
import { textOf } from '../content.js';
import { asksAnything } from '../interrupts/question.js';
import type { CallState } from '../tool-calls/call-machine.js';
import type { Entry } from '../transcript/entries.js';
import type { TextEntry } from '../transcript/text-entry.js';
import { setTextVersion } from './appended-text.js';
import type { CardEntry } from './card-cache.js';
import { splitThinkTags } from './think-tags.js';
import type { CardPart, FilePart, LeafPart } from './types.js';

const WAITING_STATES: CallState[] = [
  'asking',
  'interrupted',
  'deferred',
  'queued',
  'awaitingApproval',
  'outdated',
  'approved',
];

/** System and developer messages are never shown, and neither is an interrupt that only hands over a call. */
export function isHidden(entry: Entry): boolean {
  if (entry.kind === 'interrupt') return entry.delegated && !asksAnything(entry.interrupt);
  return entry.envelope.role === 'system' || entry.envelope.role === 'developer';
}

function fileParts({ key, content, envelope }: TextEntry): FilePart[] {
  if (typeof content === 'string') return [];
  const files = content.filter((part) => part.type !== 'text');
  return files.map((file, index) => ({ type: 'file', key: `${key}#${index}`, messageId: envelope.id, file }));
}

function writtenParts(entry: TextEntry): LeafPart[] {
  const { key, envelope, streaming, cutOff } = entry;
  const text = textOf(entry.content);
  if (!text) return [];

  const type = envelope.role === 'reasoning' ? 'reasoning' : 'text';
  const part = { type, key, messageId: envelope.id, text, streaming, interrupted: cutOff } as const;
  setTextVersion(part, entry.version);
  return [part];
}

/** A message's files, followed by its text if it has any. */
export function textParts(entry: TextEntry): LeafPart[] {
  if (isHidden(entry)) return [];
  return [...fileParts(entry), ...splitThinkTags(entry).flatMap(writtenParts)];
}

/** A card's props, and what else a view needs to draw the built-in card. */
export function cardPart(entry: CardEntry, card: Card): CardPart {
  const { props } = card;
  const { key } = entry;
  switch (entry.kind) {
    case 'call': {
      const waiting = WAITING_STATES.includes(entry.state);
      const details = { messageId: entry.envelope.id, argumentsText: entry.arguments, waiting };
      return { type: 'toolCall', key, ...props, ...details } as CardPart;
    }
    case 'activity':
      return { type: 'activity', key, ...props, streaming: entry.live } as CardPart;
    case 'interrupt':
      return { type: 'interrupt', key, ...props, ...(card as InterruptCard).details } as CardPart;
  }
}
