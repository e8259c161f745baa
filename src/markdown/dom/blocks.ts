// Turns the blocks of the tree into virtual nodes.

import type {
  Block,
  Direction,
  Footnote,
  FootnoteList,
  Heading,
  List,
  ListItem,
  Paragraph,
} from '../parse/tree.js';
import { codeBlock } from './code-block.js';
import { backToReference } from './footnotes.js';
import { withBareImage } from './image.js';
import { inlineNodes, type DrawContext } from './inlines.js';
import { formula } from './math.js';
import { element, type VirtualElement, type VirtualNode } from './patch.js';
import { LONG_BLOCK_PIECES, table } from './table.js';

export function blockNodes(block: Block, context: DrawContext): VirtualNode[] {
  const { labels } = context.options;
  switch (block.type) {
    case 'paragraph':
      return paragraph(block, context);
    case 'heading':
      return [heading(block, context)];
    case 'quote':
      return [container('blockquote', block, startsNewElement(block), childNodes(block.children, context))];
    case 'list':
      return [list(block, context)];
    case 'table':
      return [table(block, context)];
    case 'code': {
      const whole = () => [codeBlock({ language: block.language, code: block.wholeCode, piece: 0 }, labels)];
      return context.slots.code(block, whole) ?? [codeBlock(block, labels)];
    }
    case 'math':
      return [formula(block, labels)];
    case 'rule':
      return [element('hr')];
    case 'footnotes':
      return [footnoteList(block, context)];
  }
}

/**
 * Whether this piece of a long list or quote gets new elements. Adding to an element lays out all its children
 * again, so every third piece starts afresh. Code and tables have to stay one element, and so does what holds them.
 */
export function startsNewElement(block: Block): boolean {
  return block.piece > 0 && block.piece % LONG_BLOCK_PIECES === 0 && !continuesCodeOrTable(block);
}

function continuesCodeOrTable(block: Block | undefined): boolean {
  if (!block?.piece) return false;
  if (block.type === 'quote') return continuesCodeOrTable(block.children[0]);
  if (block.type === 'list') return continuesCodeOrTable(block.items[0]?.children[0]);
  return block.type === 'code' || block.type === 'table';
}

function childNodes(blocks: Block[], context: DrawContext): VirtualNode[] {
  // V8's `flatMap` takes several times as long.
  const nodes: VirtualNode[] = [];
  for (const block of blocks) nodes.push(...blockNodes(block, context));
  return nodes;
}

function paragraph({ piece, tight, direction, children }: Paragraph, context: DrawContext): VirtualNode[] {
  const content = inlineNodes(withBareImage(children, context.options), context);
  if (tight && piece === 0) return content;
  if (!content.length) return [];
  return [element('p', { class: piece > 0 && 'continued', dir: direction ?? 'auto' }, content)];
}

function heading({ depth, direction, children }: Heading, context: DrawContext): VirtualElement {
  const topLevel = Math.max(Math.trunc(context.options.headingLevel) || 1, 1);
  const level = Math.min(topLevel + depth - 1, 6);
  return element(
    `h${level}`,
    { class: `h${depth}`, dir: direction ?? 'auto' },
    inlineNodes(children, context),
  );
}

/** A list, an item or a quote. A later piece joins the element before it, unless it is drawn `apart`. */
function container(
  tag: string,
  { piece, direction }: { piece: number; direction?: Direction },
  apart: boolean,
  content: VirtualNode[],
): VirtualElement {
  if (piece > 0 && !apart) return element(tag, {}, content, true);
  // An item without a direction of its own follows its list, so that the markers stay in line.
  const dir = direction ?? (tag !== 'li' && 'auto');
  return element(tag, { class: piece > 0 && 'continued', dir }, content);
}

function list(block: List, context: DrawContext): VirtualElement {
  const apart = startsNewElement(block);
  // The item that the last piece ended in may have nothing more to show.
  const skipped = apart && !block.items[0]!.children.length ? 1 : 0;
  const items = block.items.slice(skipped).map((item) => listItem(item, apart, context));
  const node = container(block.ordered ? 'ol' : 'ul', block, apart, items);
  // An item in the other direction has its marker on the other side, which then needs room too.
  const isMixed = block.items.some(({ direction }) => direction && direction !== block.direction);
  if (isMixed && !node.continues) node.attributes['data-mixed'] = '';
  const start = block.start + skipped;
  if (block.ordered && !node.continues && start !== 1) node.attributes.start = `${start}`;
  return node;
}

function listItem(item: ListItem, apart: boolean, context: DrawContext): VirtualElement {
  const { checked, direction } = item;
  const content = childNodes(item.children, context);
  if (checked === undefined) return container('li', item, apart, content);

  const { taskDone, taskOpen } = context.options.labels;
  const box = element('input', {
    type: 'checkbox',
    disabled: '',
    checked: checked && '',
    'aria-label': checked ? taskDone : taskOpen,
  });
  return element('li', { class: 'task', dir: direction }, [box, ...content]);
}

function footnoteList({ notes, direction }: FootnoteList, context: DrawContext): VirtualElement {
  const attributes = {
    class: 'footnotes',
    part: 'footnotes',
    dir: direction ?? 'auto',
    'aria-label': context.options.labels.footnotes,
  };
  const items = notes.map((note) => footnote(note, context));
  return element('ol', attributes, items);
}

function footnote(
  { number, referenced, direction, children }: Footnote,
  context: DrawContext,
): VirtualElement {
  // A note of one paragraph is drawn like an item of a tight list, so that the button follows its last word.
  const [first] = children;
  const isOneParagraph = children.length === 1 && first?.type === 'paragraph';
  const content = isOneParagraph ? inlineNodes(first.children, context) : childNodes(children, context);
  if (referenced) content.push(backToReference(number, context.options.labels));
  return element('li', { 'data-note': `${number}`, tabindex: '-1', dir: direction }, content);
}
