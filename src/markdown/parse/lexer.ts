import { Lexer, type MarkedOptions, type Token, type Tokens, type TokensList } from 'marked';
import { maskSurrogatePairs, mendBackReference } from './after-babel.js';
import { maskCjkPunctuation } from './cjk.js';
import { Dialect } from './dialect.js';
import { footnoteDefinition, type Footnotes } from './footnotes.js';
import { inlineMathAt, maskFormulas, mathBlock } from './math.js';

const MAX_DEPTH = 64;

/**
 * A block start that no later text can undo: it follows a blank line, and enough of its first line is
 * there to rule out that it continues a list or indented code.
 */
const BOUNDARY = /(?<=\n[ \t]*\n)([\p{L}#]|[ \t]*\S[^\n]*\n)/uy;

export interface LexedBlocks {
  tokens: Token[];
  /** The link labels that this source was the first to define. */
  labels: string[];
  /** How many characters, tokens and labels come before the last boundary. */
  settled: { length: number; tokens: number; labels: number };
}

const nothingLexed = (): LexedBlocks => ({
  tokens: [],
  labels: [],
  settled: { length: 0, tokens: 0, labels: 0 },
});

/** The dialect, which also tells its lexer of each new link label. */
class LabelTracker extends Dialect {
  onLabel?: (label: string) => void;

  override def(source: string): Tokens.Def | undefined {
    // marked would let a title run past a blank line, and so past a boundary.
    const token = super.def(source) && super.def(source.split(/\n[ \t]*\n/, 1)[0]!);
    if (token && !this.lexer.tokens.links[token.tag]) this.onLabel?.(token.tag);
    return token;
  }
}

/** marked's lexer, given a document a piece at a time. Between pieces it remembers only link definitions. */
export class PieceLexer extends Lexer {
  readonly #dialect: Dialect;
  #blockSource = '';
  #inlineSource = '';
  #lexed = nothingLexed();
  #depth = 0;

  constructor(
    private readonly math: boolean,
    private readonly footnotes: Footnotes,
  ) {
    const dialect = new LabelTracker(math);
    super({ gfm: true, tokenizer: dialect });
    this.#dialect = dialect;
    mendBackReference(dialect);
    dialect.onLabel = (label) => this.#lexed.labels.push(label);
    this.options.hooks = { emStrongMask: (masked: string) => this.#mask(masked) } as MarkedOptions['hooks'];
    this.options.extensions = {
      renderers: {},
      childTokens: {},
      block: [(rest) => this.#extraBlock(rest)],
      inline: [(rest) => this.#extraInline(rest)],
    };
  }

  /** Finds the blocks of `source`. Their text is left for `inlines`. */
  blocks(source: string): LexedBlocks {
    this.#blockSource = source;
    this.#lexed = nothingLexed();
    this.blockTokens(source, this.#lexed.tokens);
    this.inlineQueue = [];
    return this.#lexed;
  }

  inlines(text: string): Token[] {
    this.#dialect.unclosed = 0;
    return this.inlineTokens(text);
  }

  /** Drops link definitions that came from text which will be read again. */
  forget(labels: string[]): void {
    for (const label of labels) delete this.tokens.links[label];
  }

  override blockTokens(source: string, tokens: Token[] = [], clipped?: boolean): TokensList {
    return this.#guarded(source, tokens, () => super.blockTokens(source, tokens, clipped)) as TokensList;
  }

  override inlineTokens(source: string, tokens: Token[] = []): Token[] {
    this.#inlineSource = source;
    return this.#guarded(source, tokens, () => super.inlineTokens(source, tokens));
  }

  /** Runs `lex`, which adds to `tokens`. A source that is nested too deeply, or makes marked throw, is text. */
  #guarded(source: string, tokens: Token[], lex: () => void): Token[] {
    const countBefore = tokens.length;
    this.#depth++;
    try {
      if (this.#depth > MAX_DEPTH) throw new RangeError('The Markdown is nested too deeply.');
      lex();
    } catch {
      tokens.length = countBefore;
      tokens.push({ type: 'text', raw: source, text: source });
      if (tokens === this.#lexed.tokens) this.#lexed.settled = nothingLexed().settled;
    }
    this.#depth--;
    return tokens;
  }

  /** marked tries this first at the start of every block, so it is also where boundaries are found. */
  #extraBlock(rest: string): Tokens.Generic | undefined {
    if (this.#depth === 1) this.#noteBoundary(this.#blockSource.length - rest.length);
    return footnoteDefinition(rest, this) ?? (this.math ? mathBlock(rest) : undefined);
  }

  #extraInline(rest: string): Tokens.Generic | undefined {
    if (rest[0] === '[') return this.footnotes.reference(rest);
    return this.math ? inlineMathAt(rest, 0) : undefined;
  }

  #noteBoundary(length: number): void {
    BOUNDARY.lastIndex = length;
    if (!BOUNDARY.test(this.#blockSource)) return;
    const { tokens, labels } = this.#lexed;
    this.#lexed.settled = { length, tokens: tokens.length, labels: labels.length };
  }

  /** Hides from the search for emphasis what must not affect it. marked has hidden code and links already. */
  #mask(masked: string): string {
    const withoutFormulas = this.math ? maskFormulas(this.#inlineSource, masked) : masked;
    return maskSurrogatePairs(maskCjkPunctuation(withoutFormulas));
  }
}
