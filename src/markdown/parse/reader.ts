import type { Token } from 'marked';
import { buildBlocks, lastCodeOf, type Ending } from './blocks.js';
import type { Context } from './context.js';
import { findCut, itemNumbers, pieceLength, prefixAfter, renumber, withoutOpenImage } from './pieces.js';
import { blockTokensOf } from './tokens.js';
import type { Block } from './tree.js';
import { withoutUnfinishedLine } from './unfinished.js';

/** The long block that the unsettled text starts inside. */
interface LongBlock {
  /** Markdown that reopens the block. */
  prefix: string;
  /** The numbers of the list items that the prefix reopens. */
  itemNumbers: number[];
  /** The code so far, if the prefix reopens a code block. */
  code: string;
  /** How many pieces of the block are settled. */
  pieces: number;
}

const NO_LONG_BLOCK: LongBlock = { prefix: '', itemNumbers: [], code: '', pieces: 0 };

/**
 * One pass over a document. Text is settled once no later text can change its meaning. It is then parsed for
 * the last time and dropped. Only the rest, which is never longer than a piece, is parsed again for a delta.
 */
export class Reader {
  /** Whether a link definition was read after text that may have needed it. */
  hasLateDefinition = false;

  #unsettled = '';
  #longBlock = NO_LONG_BLOCK;
  /** The blocks that the current call has settled. */
  #settled: Block[] = [];
  #sawReference = false;
  #endedInReturn = false;

  constructor(private readonly context: Context) {}

  append(delta: string): { settled: Block[]; open: Block[] } {
    this.#add(delta);
    const source = this.#longBlock.prefix + withoutUnfinishedLine(withoutOpenImage(this.#unsettled));
    const { tokens, labels } = this.#settleWholeBlocks(source);
    const endsInBlankLine = /\n[ \t>]*\n$/.test(source.slice(-80));
    const open = this.#build(tokens, endsInBlankLine ? 'paused' : 'writing');
    this.context.lexer.forget(labels);
    return { settled: this.#settled, open };
  }

  /** Settles all that is left. */
  end(delta: string): Block[] {
    this.#add(delta);
    const { tokens, labels } = this.#settleWholeBlocks(this.#longBlock.prefix + this.#unsettled);
    this.hasLateDefinition ||= labels.length > 0 && this.#sawReference;
    return this.#settled.concat(this.#build(tokens, 'finished'));
  }

  /** Adds `delta` to the unsettled text, and settles pieces until the rest fits in one. */
  #add(delta: string): void {
    this.#settled = [];
    this.#unsettled += this.#normalize(delta);
    let length = pieceLength(this.#unsettled);
    while (this.#unsettled.length > length) {
      this.#settlePiece(this.#unsettled.slice(0, length));
      length = pieceLength(this.#unsettled);
    }
  }

  /** Applies CommonMark's rules for line endings, which a delta may split, and for U+0000. */
  #normalize(delta: string): string {
    const text = this.#endedInReturn && delta[0] === '\n' ? delta.slice(1) : delta;
    if (delta) this.#endedInReturn = delta.endsWith('\r');
    return text.replace(/\r\n?/g, '\n').replaceAll('\0', '\ufffd');
  }

  /** Settles some of `piece`: whole blocks if there are any, and otherwise a part of one. */
  #settlePiece(piece: string): void {
    const { lexer } = this.context;
    const { prefix, pieces } = this.#longBlock;
    const lengthBefore = this.#unsettled.length;
    lexer.forget(this.#settleWholeBlocks(prefix + piece).labels);
    if (this.#unsettled.length < lengthBefore) return;

    const cut = findCut(piece);
    const { tokens, labels } = lexer.blocks(prefix + piece.slice(0, cut));
    this.#settle(tokens, 'cut', cut, labels.length > 0);
    const isSameBlock = blockTokensOf(tokens).length === 1;
    this.#longBlock = {
      prefix: prefixAfter(tokens),
      itemNumbers: itemNumbers(tokens),
      code: lastCodeOf(this.#settled),
      pieces: isSameBlock ? pieces + 1 : 1,
    };
  }

  /** Settles the blocks before the last boundary in `source`. Returns the tokens and link labels after it. */
  #settleWholeBlocks(source: string): { tokens: Token[]; labels: string[] } {
    const { tokens, labels, settled } = this.context.lexer.blocks(source);
    if (settled.length > 0) {
      const length = settled.length - this.#longBlock.prefix.length;
      this.#settle(tokens.slice(0, settled.tokens), 'finished', length, labels.length > 0);
      this.#longBlock = NO_LONG_BLOCK;
    }
    return { tokens: tokens.slice(settled.tokens), labels: labels.slice(settled.labels) };
  }

  /** Settles `tokens`, which are the first `length` characters of the unsettled text. */
  #settle(tokens: Token[], ending: Ending, length: number, definesLinks: boolean): void {
    this.#settled.push(...this.#build(tokens, ending));
    this.#sawReference ||= /\](?!\()/.test(this.#unsettled.slice(0, length));
    this.hasLateDefinition ||= definesLinks && this.#sawReference;
    this.#unsettled = this.#unsettled.slice(length);
  }

  #build(tokens: Token[], ending: Ending): Block[] {
    const { itemNumbers, pieces, code } = this.#longBlock;
    renumber(tokens, itemNumbers);
    const settled = ending === 'finished' || ending === 'cut';
    return buildBlocks(tokens, this.context, { piece: pieces, earlierCode: code, ending, settled });
  }
}
