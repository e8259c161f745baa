import { footnoteList } from './blocks.js';
import { createContext, type Context, type ParseOptions } from './context.js';
import { Reader } from './reader.js';
import type { Block } from './tree.js';

/** How the tree has changed. The whole tree is all the `settled` blocks so far, and then the latest `open` ones. */
export interface TreeUpdate {
  /** The blocks of earlier updates are void, and `settled` starts from the top. */
  restart: boolean;
  /** Blocks that have just become final. */
  settled: Block[];
  /** The blocks after them, which the next update replaces. */
  open: Block[];
}

/** Parses one text as it arrives. It never throws, and the finished tree does not depend on the deltas. */
export class MarkdownParser {
  #text = '';
  readonly #context: Context;
  readonly #reader: Reader;

  constructor(options: ParseOptions) {
    this.#context = createContext(options);
    this.#reader = new Reader(this.#context);
  }

  /** Adds text to the end. The cost depends on `delta`, and not on what came before. */
  append(delta: string): TreeUpdate {
    this.#text += delta;
    return { restart: false, ...this.#reader.append(delta) };
  }

  /** Adds the last of the text. Syntax that is still open is taken as it stands. Nothing may follow this call. */
  end(delta = ''): TreeUpdate {
    const settled = this.#reader.end(delta);
    const { footnotes } = this.#context;
    if (!this.#reader.hasLateDefinition && !footnotes.inUse) return { restart: false, settled, open: [] };

    // References were read before their definitions. By now the context knows every definition.
    footnotes.finishDefining();
    const blocks = new Reader(this.#context).end(this.#text + delta);
    return { restart: true, settled: blocks.concat(footnoteList(this.#context)), open: [] };
  }
}
