// Turns the text of a paragraph, a heading or a cell into the tree.

import type { Token, Tokens } from 'marked';
import type { Context } from './context.js';
import type { AnyToken } from './tokens.js';
import type { Inline, Link, UnsafeLink } from './tree.js';
import { completeInline } from './unfinished.js';
import { safeLink } from './urls.js';

/** Most list items and table cells hold none of this, and need no lexer. */
const SYNTAX = /[\\`*_~[<&@$\n]|:\/\/|www\./;

const EMPHASIS = { strong: 'strong', em: 'emphasis', del: 'strikethrough' } as const;

/** With `writing`, the end of `written` is taken to be half written. */
export function buildInlines(written: string, context: Context, writing: boolean): Inline[] {
  const text = writing ? completeInline(written, context.math) : written;
  if (!SYNTAX.test(text)) return text ? [{ type: 'text', text }] : [];
  const openWord = writing ? written.slice(written.lastIndexOf(' ') + 1) : '';
  return fromTokens(context.lexer.inlines(text), context, openWord);
}

/** `openWord` is the word that is being written, if there is one. */
function fromTokens(tokens: Token[], context: Context, openWord: string): Inline[] {
  const nodes: Inline[] = [];
  for (const token of tokens) append(nodes, fromToken(token as AnyToken, context, openWord));
  return nodes;
}

/** Adds `node`, joining text to text. A line break beside a node that already ends a line is dropped. */
function append(nodes: Inline[], node: Inline): void {
  const previous = nodes.at(-1);
  if (node.type !== 'text') {
    if (previous?.type === 'text' && isDisplayMath(node)) previous.text = previous.text.trimEnd();
    nodes.push(node);
    return;
  }
  const startsLine = previous && (previous.type === 'break' || isDisplayMath(previous));
  if (startsLine) node.text = node.text.replace(/^[ \t\n]+/, '');
  if (previous?.type === 'text') previous.text += node.text;
  else if (node.text) nodes.push(node);
}

const isDisplayMath = (node: Inline): boolean => node.type === 'inlineMath' && node.display;

function fromToken(token: AnyToken, context: Context, openWord: string): Inline {
  const { decode } = context;
  switch (token.type) {
    case 'strong':
    case 'em':
    case 'del':
      return { type: EMPHASIS[token.type], children: fromTokens(token.tokens, context, openWord) };
    case 'codespan':
      return { type: 'inlineCode', text: token.text };
    case 'br':
      return { type: 'break' };
    case 'escape':
      return { type: 'text', text: token.text };
    case 'link':
      return token.raw[0] === '[' ? bracketedLink(token, context) : autolink(token, openWord);
    case 'image': {
      const alt = plainText(fromTokens(token.tokens, context, ''));
      return { type: 'image', src: decode(token.href), alt, title: titleOf(token, context) };
    }
    case 'inlineMath':
      return { type: 'inlineMath', tex: token.tex, source: token.raw, display: token.display };
    case 'footnoteReference':
      return { type: 'footnoteReference', number: context.footnotes.numberOf(token.label) };
    default:
      return { type: 'text', text: decode(token.raw) };
  }
}

function bracketedLink(token: Tokens.Link, context: Context): Link | UnsafeLink {
  const href = context.decode(token.href);
  const children = fromTokens(token.tokens, context, '');
  const link = { href, title: titleOf(token, context), text: plainText(children), children };
  if (safeLink(href) === undefined) return { type: 'unsafeLink', ...link };
  return { type: 'link', streaming: false, ...link };
}

/** A bare address, or one in angle brackets. */
function autolink({ href, text, raw }: Tokens.Link, openWord: string): Link | UnsafeLink {
  if (safeLink(href) === undefined) {
    return { type: 'unsafeLink', href, text, children: [{ type: 'text', text: raw }] };
  }
  const streaming = raw[0] !== '<' && openWord.includes(raw);
  return { type: 'link', href, text, streaming, children: [{ type: 'text', text }] };
}

function titleOf({ title }: Tokens.Link | Tokens.Image, context: Context): string | undefined {
  return title ? context.decode(title) : undefined;
}

/** The words of `nodes`, without their markup. */
export function plainText(nodes: Inline[]): string {
  let text = '';
  for (const node of nodes) {
    if ('children' in node) text += plainText(node.children);
    else if ('text' in node) text += node.text;
    else if (node.type === 'image') text += node.alt;
    else if (node.type === 'inlineMath') text += node.source;
    else if (node.type === 'break') text += ' ';
  }
  return text;
}
