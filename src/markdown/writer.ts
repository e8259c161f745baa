import type { Token } from 'marked';
import { blockShapes } from './blocks.js';
import type { Context } from './inlines.js';
import {
  findCut,
  holdsTogether,
  isDrawn,
  itemNumbers,
  pieceLength,
  renumber,
  reopen,
  withoutOpenImage,
} from './pieces.js';
import { draw, shape, trim, type ElementShape, type Mark, type Shape } from './shape.js';
import { withoutUnfinishedLine } from './unfinished.js';

/** Top-level blocks past the first so many are drawn in groups, which the browser skips while out of view. */
const GROUP = 64;
/** How many pieces make a block long. */
const LONG = 3;

/** The long block that the unsettled text starts inside: how to reopen it, and how many pieces came before. */
const OUTSIDE = { reopening: '', numbers: [] as number[], pieces: 0 };

/**
 * One pass over a document. Text that is settled is parsed and drawn once, then dropped; only the rest,
 * never longer than a piece, is parsed again when more arrives.
 */
export class Writer {
  /** Whether a link definition was read after text that may have needed it. */
  definedLate = false;

  /** The text that is not settled. */
  private rest = '';
  private inside = OUTSIDE;
  /** Where the settled part of the DOM ends, and how many top-level blocks it has. */
  private settled: { mark?: Mark; count: number } = { count: 0 };
  private sawReference = false;
  private afterReturn = false;

  constructor(
    private readonly container: HTMLElement,
    readonly context: Context,
  ) {}

  /** Draws the document with `delta` added. Unless it is the `last`, its end is taken to be half written. */
  write(delta: string, last: boolean): void {
    this.rest += this.normalize(delta);
    for (let length; this.rest.length > (length = pieceLength(this.rest));) this.settlePiece(length);

    const source =
      this.inside.reopening + (last ? this.rest : withoutUnfinishedLine(withoutOpenImage(this.rest)));
    const { tokens, labels } = this.settleBlocks(source);
    this.definedLate ||= labels.length > 0 && this.sawReference;
    const { mark } = this.draw(tokens, !last && !/\n[ \t>]*\n$/.test(source.slice(-80)));
    this.context.parser.forget(labels);
    if (mark) trim(mark);
    else this.container.replaceChildren();
  }

  /** Applies CommonMark's rules for line endings, which a delta may split, and for U+0000. */
  private normalize(delta: string): string {
    const own = this.afterReturn && delta[0] === '\n' ? delta.slice(1) : delta;
    if (delta) this.afterReturn = delta.endsWith('\r');
    return own.replace(/\r\n?/g, '\n').replaceAll('\0', '\ufffd');
  }

  /** Settles some of the first `length` characters: whole blocks if there are any, else part of one. */
  private settlePiece(length: number): void {
    const { parser } = this.context;
    const { rest } = this;
    const { reopening, pieces } = this.inside;
    const piece = rest.slice(0, length);
    parser.forget(this.settleBlocks(reopening + piece).labels);
    if (this.rest.length < rest.length) return;

    const cut = findCut(piece);
    const { tokens, labels } = parser.blocks(reopening + piece.slice(0, cut));
    this.settle(tokens, cut, labels.length);
    const sameBlock = tokens.filter(isDrawn).length === 1;
    this.inside = {
      reopening: reopen(tokens),
      numbers: itemNumbers(tokens),
      pieces: sameBlock ? pieces + 1 : 1,
    };
  }

  /** Settles the blocks before the last boundary in `source`, and returns what follows it. */
  private settleBlocks(source: string): { tokens: Token[]; labels: string[] } {
    const { tokens, labels, settled } = this.context.parser.blocks(source);
    if (settled.length) {
      this.settle(
        tokens.splice(0, settled.tokens),
        settled.length - this.inside.reopening.length,
        labels.length,
      );
      this.inside = OUTSIDE;
    }
    return { tokens, labels: labels.slice(settled.labels) };
  }

  private settle(tokens: Token[], length: number, newLabels: number): void {
    this.settled = this.draw(tokens, false);
    this.sawReference ||= /\](?!\()/.test(this.rest.slice(0, length));
    this.definedLate ||= newLabels > 0 && this.sawReference;
    this.rest = this.rest.slice(length);
  }

  private draw(tokens: Token[], open: boolean): { mark?: Mark; count: number } {
    let { mark, count } = this.settled;
    const { reopening, numbers, pieces } = this.inside;
    renumber(tokens, numbers);
    const apart = pieces % LONG === 0 && !holdsTogether(reopening);
    const edges = { continues: pieces > 0, long: pieces >= LONG, apart, open };
    // The part of a long block that comes next gets a group to itself.
    if (pieces && apart) count = Math.ceil(count / GROUP) * GROUP;
    for (const block of blockShapes(tokens, this.context, edges)) {
      const { continues } = block as ElementShape;
      if (!continues) count++;
      const inSameGroup = continues || count % GROUP !== 1;
      const grouped: Shape = count > GROUP ? shape('div', { class: 'group' }, [block], inSameGroup) : block;
      mark = draw(this.container, [grouped], mark);
    }
    return { mark, count };
  }
}
