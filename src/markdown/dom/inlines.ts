import type { MarkdownOptions } from '../options.js';
import type { Inline, Link, UnsafeLink } from '../parse/tree.js';
import { footnoteReference } from './footnotes.js';
import { image } from './image.js';
import { formula } from './math.js';
import { element, type VirtualNode } from './patch.js';

const TAGS = { strong: 'strong', emphasis: 'em', strikethrough: 'del' };

/** Neighbouring texts are joined, so that the DOM is the same wherever the tree splits them. */
export function inlineNodes(inlines: Inline[], options: MarkdownOptions): VirtualNode[] {
  const nodes: VirtualNode[] = [];
  const add = (node: VirtualNode): void => {
    const last = nodes.length - 1;
    if (typeof node === 'string' && typeof nodes[last] === 'string') nodes[last] += node;
    else if (node) nodes.push(node);
  };
  for (const inline of inlines) {
    if (inline.type === 'link' || inline.type === 'unsafeLink') link(inline, options).forEach(add);
    else add(inlineNode(inline, options));
  }
  return nodes;
}

function inlineNode(inline: Exclude<Inline, Link | UnsafeLink>, options: MarkdownOptions): VirtualNode {
  switch (inline.type) {
    case 'text':
      return inline.text;
    case 'strong':
    case 'emphasis':
    case 'strikethrough':
      return element(TAGS[inline.type], {}, inlineNodes(inline.children, options));
    case 'inlineCode':
      return element('code', { part: 'inline-code' }, [inline.text]);
    case 'break':
      return element('br');
    case 'image':
      return image(inline, options);
    case 'inlineMath':
      return formula(inline, options.labels);
    case 'footnoteReference':
      return footnoteReference(inline.number, options.labels);
  }
}

function link(node: Link | UnsafeLink, options: MarkdownOptions): VirtualNode[] {
  const builtIn = (): VirtualNode[] => {
    const content = inlineNodes(node.children, options);
    return node.type === 'link' ? [anchor(node, content)] : content;
  };
  return options.slots?.link(node, builtIn) ?? builtIn();
}

function anchor({ href, title }: Link, content: VirtualNode[]): VirtualNode {
  return element('a', { href, title, target: '_blank', rel: 'noopener noreferrer', part: 'link' }, content);
}
