// Markdown for a view that has no DOM. This entry holds the whole table of entities, so nothing loads later.

import { characterEntities } from 'character-entities';
import { MarkdownParser } from './parser.js';
import type { Block } from './tree.js';

export type { MarkdownParser, TreeUpdate } from './parser.js';
export type * from './tree.js';
export { mediaPolicy, schemeOf } from './urls.js';

interface Options {
  /** With `false`, TeX delimiters are ordinary Markdown. */
  math?: boolean;
}

/** A parser for one text that arrives in deltas. */
export function createMarkdownParser({ math = true }: Options = {}): MarkdownParser {
  return new MarkdownParser({ math, entities: characterEntities });
}

/** The blocks of a whole text. */
export function parseMarkdown(text: string, options?: Options): Block[] {
  return createMarkdownParser(options).end(text).settled;
}
