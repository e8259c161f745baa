import type { MarkedToken, Token } from 'marked';
import { image } from './image.js';
import type { MarkdownOptions } from './options.js';
import type { Parser } from './parser.js';
import { shape, type Shape } from './shape.js';
import { safeLink } from './urls.js';

/** What turning tokens into shapes needs from the document. */
export interface Context {
  parser: Parser;
  options: MarkdownOptions;
  decode(text: string): string;
}

/** Most list items and table cells hold none of this, and need no parser. */
const SYNTAX = /[\\`*_~[<&@\n]|:\/\/|www\./;

/** The shapes of the text of a paragraph, heading or cell. */
export function inlineShapes(text: string, context: Context): Shape[] {
  if (!SYNTAX.test(text)) return text ? [text] : [];
  return fromTokens(context.parser.inlines(text), context);
}

function fromTokens(tokens: Token[], context: Context): Shape[] {
  const shapes: Shape[] = [];
  for (const next of shapes.concat(...tokens.map((token) => fromToken(token as MarkedToken, context)))) {
    if (typeof next === 'string' && typeof shapes.at(-1) === 'string') shapes[shapes.length - 1] += next;
    else if (next) shapes.push(next);
  }
  return shapes;
}

function fromToken(token: MarkedToken, context: Context): Shape | Shape[] {
  const { decode, options } = context;
  switch (token.type) {
    case 'strong':
    case 'em':
    case 'del':
      return shape(token.type, {}, fromTokens(token.tokens, context));
    case 'codespan':
      return shape('code', {}, [token.text]);
    case 'br':
      return shape('br');
    case 'escape':
      return token.text;
    case 'link': {
      const bracketed = token.raw[0] === '[';
      const href = safeLink(bracketed ? decode(token.href) : token.href);
      const content = bracketed ? fromTokens(token.tokens, context) : [token.text];
      if (href === undefined) return bracketed ? content : token.raw;
      const title = token.title && decode(token.title);
      return shape('a', { href, title, target: '_blank', rel: 'noopener noreferrer' }, content);
    }
    case 'image':
      return image(
        decode(token.href),
        decode(plain(token)),
        token.title ? decode(token.title) : undefined,
        options,
      );
    default:
      return decode(token.raw);
  }
}

function plain(token: Token): string {
  return 'tokens' in token && token.tokens
    ? token.tokens.map(plain).join('')
    : 'text' in token
      ? token.text
      : ' ';
}
