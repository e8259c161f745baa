import type { MarkedToken, Token, Tokens } from 'marked';

/** A code block, with what the dialect adds to a fenced one. */
export interface CodeToken extends Tokens.Code {
  fence?: {
    /** The opening line, of a limited length. */
    opening: string;
    hasCode: boolean;
    closed: boolean;
  };
}

/** A formula whose opening delimiter has a line to itself. */
export interface MathBlockToken {
  type: 'mathBlock';
  raw: string;
  opener: string;
  /** Absent if the formula is not closed. */
  tex?: string;
}

export interface InlineMathToken {
  type: 'inlineMath';
  raw: string;
  tex: string;
  display: boolean;
}

export interface FootnoteToken {
  type: 'footnote';
  raw: string;
  label: string;
  tokens: Token[];
}

export interface FootnoteReferenceToken {
  type: 'footnoteReference';
  raw: string;
  label: string;
}

export type AnyToken =
  | Exclude<MarkedToken, Tokens.Code>
  | CodeToken
  | MathBlockToken
  | InlineMathToken
  | FootnoteToken
  | FootnoteReferenceToken;

/** The tokens that are blocks, without blank lines, link definitions and the boxes of tasks. */
export function blockTokensOf(tokens: Token[]): AnyToken[] {
  return tokens.filter(({ type }) => type !== 'space' && type !== 'def' && type !== 'checkbox') as AnyToken[];
}
