// Turns the blocks of the tree into virtual nodes.

import type { MarkdownOptions } from '../options.js';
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
import { inlineNodes } from './inlines.js';
import { formula } from './math.js';
import { element, type VirtualElement, type VirtualNode } from './patch.js';
import { LONG_BLOCK_PIECES, table } from './table.js';

export function blockNodes(block: Block, options: MarkdownOptions): VirtualNode[] {
  const { labels } = options;
  switch (block.type) {
    case 'paragraph':
      return paragraph(block, options);
    case 'heading':
      return [heading(block, options)];
    case 'quote':
      return [container('blockquote', block, startsNewElement(block), childNodes(block.children, options))];
    case 'list':
      return [list(block, options)];
    case 'table':
      return [table(block, options)];
    case 'code': {
      const whole = () => [codeBlock({ language: block.language, code: block.wholeCode, piece: 0 }, labels)];
      return options.slots?.code(block, whole) ?? [codeBlock(block, labels)];
    }
    case 'math':
      return [formula(block, labels)];
    case 'rule':
      return [element('hr')];
    case 'footnotes':
      return [footnoteList(block, options)];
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

function childNodes(blocks: Block[], options: MarkdownOptions): VirtualNode[] {
  // V8's `flatMap` takes several times as long.
  const nodes: VirtualNode[] = [];
  for (const block of blocks) nodes.push(...blockNodes(block, options));
  return nodes;
}

function paragraph(
  { piece, tight, direction, children }: Paragraph,
  options: MarkdownOptions,
): VirtualNode[] {
  const content = inlineNodes(withBareImage(children, options), options);
  if (tight && piece === 0) return content;
  if (!content.length) return [];
  return [element('p', { class: piece > 0 && 'continued', dir: direction ?? 'auto' }, content)];
}

function heading({ depth, direction, children }: Heading, options: MarkdownOptions): VirtualElement {
  const topLevel = Math.max(Math.trunc(options.headingLevel) || 1, 1);
  const level = Math.min(topLevel + depth - 1, 6);
  return element(
    `h${level}`,
    { class: `h${depth}`, dir: direction ?? 'auto' },
    inlineNodes(children, options),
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

function list(block: List, options: MarkdownOptions): VirtualElement {
  const apart = startsNewElement(block);
  // The item that the last piece ended in may have nothing more to show.
  const skipped = apart && !block.items[0]!.children.length ? 1 : 0;
  const items = block.items.slice(skipped).map((item) => listItem(item, apart, options));
  const node = container(block.ordered ? 'ol' : 'ul', block, apart, items);
  // An item in the other direction has its marker on the other side, which then needs room too.
  const isMixed = block.items.some(({ direction }) => direction && direction !== block.direction);
  if (isMixed && !node.continues) node.attributes['data-mixed'] = '';
  const start = block.start + skipped;
  if (block.ordered && !node.continues && start !== 1) node.attributes.start = `${start}`;
  return node;
}

function listItem(item: ListItem, apart: boolean, options: MarkdownOptions): VirtualElement {
  const { checked, direction } = item;
  const content = childNodes(item.children, options);
  if (checked === undefined) return container('li', item, apart, content);

  const { taskDone, taskOpen } = options.labels;
  const box = element('input', {
    type: 'checkbox',
    disabled: '',
    checked: checked && '',
    'aria-label': checked ? taskDone : taskOpen,
  });
  return element('li', { class: 'task', dir: direction }, [box, ...content]);
}

function footnoteList({ notes, direction }: FootnoteList, options: MarkdownOptions): VirtualElement {
  const attributes = {
    class: 'footnotes',
    part: 'footnotes',
    dir: direction ?? 'auto',
    'aria-label': options.labels.footnotes,
  };
  const items = notes.map((note) => footnote(note, options));
  return element('ol', attributes, items);
}

function footnote(
  { number, referenced, direction, children }: Footnote,
  options: MarkdownOptions,
): VirtualElement {
  // A note of one paragraph is drawn like an item of a tight list, so that the button follows its last word.
  const [first] = children;
  const isOneParagraph = children.length === 1 && first?.type === 'paragraph';
  const content = isOneParagraph ? inlineNodes(first.children, options) : childNodes(children, options);
  if (referenced) content.push(backToReference(number, options.labels));
  return element('li', { 'data-note': `${number}`, tabindex: '-1', dir: direction }, content);
}
