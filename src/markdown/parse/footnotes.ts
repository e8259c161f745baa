import type { Lexer } from 'marked';
import type { FootnoteReferenceToken, FootnoteToken } from './tokens.js';

const REFERENCE = /^\[\^([^\s[\]]{1,64})\](?!\()/;
export const FOOTNOTE_START = / {0,3}\[\^([^\s[\]]{1,64})\]:[ \t]*/y;
/** The rest of a note's first line, lines that start no other block, and indented lines even after a blank one. */
const NOTE_BODY =
  /.*(?:\n(?![ \t]*(?:\n|$)| ?(?:\[\^|[#>|]|[-*+] |\d+[.)] |```|~~~|---)).+|\n(?:[ \t]*\n)*(?: {2}|\t)[ \t]*(?!\[\^)\S.*)*/y;

/** The definition of a footnote that `source` starts with. */
export function footnoteDefinition(source: string, lexer: Lexer): FootnoteToken | undefined {
  FOOTNOTE_START.lastIndex = 0;
  const [start, label] = FOOTNOTE_START.exec(source) ?? [];
  if (!start || !label) return undefined;
  NOTE_BODY.lastIndex = start.length;
  const body = NOTE_BODY.exec(source)![0];

  const { top } = lexer.state;
  lexer.state.top = true;
  const tokens = lexer.blockTokens(body.replace(/^( {1,4}|\t)/gm, ''), []);
  lexer.state.top = top;
  return { type: 'footnote', raw: start + body, label: label.toLowerCase(), tokens };
}

/** The footnotes of one document. They are numbered in the order in which the text first refers to them. */
export class Footnotes {
  readonly #definitions = new Map<string, FootnoteToken>();
  readonly #numbers = new Map<string, number>();
  #allDefined = false;

  get inUse(): boolean {
    return this.#definitions.size > 0 || this.#numbers.size > 0;
  }

  /** The first definition of a label counts. */
  define(token: FootnoteToken): void {
    if (!this.#definitions.has(token.label)) this.#definitions.set(token.label, token);
  }

  /** Says that the whole text has been read once. Numbering starts again for the second reading. */
  finishDefining(): void {
    this.#allDefined = true;
    this.#numbers.clear();
  }

  /**
   * The reference that `source` starts with. Notes usually come last, so until the text has ended a label
   * of one word is trusted to get its note. After that, one without a note is text.
   */
  reference(source: string): FootnoteReferenceToken | undefined {
    const [raw, written] = REFERENCE.exec(source) ?? [];
    if (!raw || !written) return undefined;
    const label = written.toLowerCase();
    const hasNote = this.#allDefined ? this.#definitions.has(label) : /^\w+$/.test(label);
    return hasNote ? { type: 'footnoteReference', raw, label } : undefined;
  }

  numberOf(label: string): number {
    if (!this.#numbers.has(label)) this.#numbers.set(label, this.#numbers.size + 1);
    return this.#numbers.get(label)!;
  }

  /**
   * Every note in the order of its number, those that nothing refers to last. A note may refer to another,
   * so the caller must parse each before it asks for the next.
   */
  *notes(): Generator<{ token: FootnoteToken; number: number; referenced: boolean }> {
    const inOrder = this.#numbers.keys();
    const defined = this.#definitions.keys();
    for (let number = 1; number <= this.#definitions.size; number++) {
      const referenced = number <= this.#numbers.size;
      while (this.#numbers.size < number) this.numberOf(defined.next().value!);
      yield { token: this.#definitions.get(inOrder.next().value!)!, number, referenced };
    }
  }
}
