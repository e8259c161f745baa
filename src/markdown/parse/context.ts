import { decodeEntities, type Entities } from './entities.js';
import { Footnotes } from './footnotes.js';
import { PieceLexer } from './lexer.js';

export interface ParseOptions {
  /** Whether TeX delimiters mark formulas. */
  math: boolean;
  entities: Entities;
  /** Called for an entity that is not in `entities`. It stays as it was written. */
  onUnknownEntity?(): void;
}

/** What every part of one document is parsed with. */
export interface Context {
  math: boolean;
  lexer: PieceLexer;
  footnotes: Footnotes;
  decode(text: string): string;
}

export function createContext({ math, entities, onUnknownEntity }: ParseOptions): Context {
  const footnotes = new Footnotes();
  return {
    math,
    lexer: new PieceLexer(math, footnotes),
    footnotes,
    decode: (text) => decodeEntities(text, entities, onUnknownEntity),
  };
}
