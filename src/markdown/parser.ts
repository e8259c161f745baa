import {
  Lexer,
  type MarkedOptions,
  type MarkedToken,
  type Token,
  type Tokens,
  type TokensList,
} from 'marked';
import { Dialect, maskCjkPunctuation } from './dialect.js';

const MAX_DEPTH = 64;

/**
 * A block start that no later text can undo: it follows a blank line, and enough of its first line is
 * there to rule out that it continues a list or indented code.
 */
const BOUNDARY = /(?<=\n[ \t]*\n)([\p{L}#]|[ \t]*\S[^\n]*\n)/uy;

export interface Blocks {
  tokens: MarkedToken[];
  /** How many characters, tokens and new link labels come before the last boundary. */
  settled: { length: number; tokens: number; labels: number };
  /** The link labels that this source was the first to define. */
  labels: string[];
}

/** Notes, for the parser, where each block starts and which labels are defined. */
class Observer extends Dialect {
  declare lexer: Parser;

  // marked asks for blank space before it tries anything else, so this sees the start of every block.
  override space(rest: string): Tokens.Space | undefined {
    this.lexer.atBlockStart(rest.length);
    return super.space(rest);
  }

  override def(source: string): Tokens.Def | undefined {
    // marked would let a title run past a blank line, and so past a boundary.
    const token = super.def(source) && super.def(source.split(/\n[ \t]*\n/, 1)[0]!);
    if (token && !this.lexer.tokens.links[token.tag]) this.lexer.found.labels.push(token.tag);
    return token;
  }
}

/** marked's lexer, taking a document a piece at a time. It remembers link definitions and nothing else. */
export class Parser extends Lexer {
  found!: Blocks;
  private source = '';
  private depth = 0;

  constructor() {
    const hooks = { emStrongMask: maskCjkPunctuation } as MarkedOptions['hooks'];
    super({ gfm: true, tokenizer: new Observer(), hooks });
  }

  /** Finds the blocks of `source`. Their text is left for `inlines`. */
  blocks(source: string): Blocks {
    this.source = source;
    this.found = { tokens: [], settled: { length: 0, tokens: 0, labels: 0 }, labels: [] };
    this.blockTokens(source, this.found.tokens);
    this.inlineQueue = [];
    return this.found;
  }

  inlines(text: string): Token[] {
    (this.options.tokenizer as Dialect).unclosed = 0;
    return this.inlineTokens(text);
  }

  /** Drops definitions that came from text which will be read again. */
  forget(labels: string[]): void {
    for (const label of labels) delete this.tokens.links[label];
  }

  atBlockStart(remaining: number): void {
    const { found, source } = this;
    const length = (BOUNDARY.lastIndex = source.length - remaining);
    if (this.depth === 1 && BOUNDARY.test(source)) {
      found.settled = { length, tokens: found.tokens.length, labels: found.labels.length };
    }
  }

  override blockTokens(source: string, tokens: Token[] = [], clipped?: boolean): TokensList {
    return this.nested(source, tokens, () => super.blockTokens(source, tokens, clipped)) as TokensList;
  }

  override inlineTokens(source: string, tokens: Token[] = []): Token[] {
    return this.nested(source, tokens, () => super.inlineTokens(source, tokens));
  }

  private nested(source: string, tokens: Token[], lex: () => void): Token[] {
    if (++this.depth > MAX_DEPTH) tokens.push({ type: 'text', raw: source, text: source });
    else lex();
    this.depth--;
    return tokens;
  }
}
