import { toPlain } from '../util/json.js';
import { readPart } from '../protocol/read-fields.js';
import type { ContentPart } from '../protocol/types.js';
import type { MessageContent } from './props.js';
import type { Draft } from './view-model/types.js';

export const toParts = (content: MessageContent): ContentPart[] =>
  typeof content === 'string' ? [{ type: 'text', text: content }] : content;

/** The text of a message, without its media. */
export const textOf = (content: MessageContent): string =>
  typeof content === 'string'
    ? content
    : content.flatMap((part) => (part.type === 'text' ? part.text : [])).join('\n');

/** A copy of what a host wants to send. It throws if that is neither text nor content parts. */
export function checkContent(content: unknown): MessageContent {
  if (typeof content === 'string') return content;
  if (!Array.isArray(content)) throw new TypeError('A message is a string or an array of content parts.');
  return toPlain(content).map((raw, i) => {
    const part = readPart(raw);
    if (!part) throw new TypeError(`Part ${i} of the message is not an AG-UI content part.`);
    return part;
  });
}

export const isBlank = (content: MessageContent): boolean =>
  toParts(content).every((part) => part.type === 'text' && !part.text.trim());

export const contentOf = ({ text, attachments }: Draft): ContentPart[] => [
  { type: 'text', text },
  ...attachments,
];

/** A draft with messages put back ahead of what was being typed. */
export function prependToDraft(draft: Draft, contents: readonly MessageContent[]): Draft {
  if (!contents.length) return draft;
  const parts = [...contents, contentOf(draft)].map(toParts);
  return {
    text: parts.map(textOf).filter(Boolean).join('\n\n'),
    attachments: parts.flat().filter((part) => part.type !== 'text'),
  };
}

/** The message that a draft stands for: its text without the space around it, and its attachments. */
export function messageOfDraft({ text, attachments }: Draft): MessageContent {
  const trimmed = text.trim();
  if (!attachments.length) return trimmed;
  return trimmed ? [{ type: 'text', text: trimmed }, ...attachments] : [...attachments];
}
