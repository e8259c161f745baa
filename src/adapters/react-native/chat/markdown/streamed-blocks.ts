import { appendedText } from '../../../../core/view-model/appended-text.js';
import type { ReasoningPart, TextPart } from '../../../../core/view-model/types.js';
import { type Block, createMarkdownParser, type MarkdownParser } from '../../../../markdown/parse/index.js';

type WrittenPart = TextPart | ReasoningPart;

/** Follows one part's Markdown. Only text that was appended is parsed, and a finished block keeps its identity. */
export class StreamedBlocks {
  readonly #math: boolean;
  #part?: WrittenPart;
  /** Present only while the text streams. */
  #parser?: MarkdownParser;
  #settled: Block[] = [];
  #blocks: readonly Block[] = [];

  constructor(math: boolean) {
    this.#math = math;
  }

  /** The result depends only on `part`, so React may call this for a render that it then drops. */
  read(part: WrittenPart): readonly Block[] {
    if (part === this.#part) return this.#blocks;
    const appended = this.#part && this.#parser && appendedText(this.#part, part);
    this.#part = part;
    if (appended === undefined) {
      this.#parser = createMarkdownParser({ math: this.#math });
      this.#settled = [];
    }

    const parser = this.#parser!;
    const text = appended ?? part.text;
    const { restart, settled, open } = part.streaming ? parser.append(text) : parser.end(text);
    if (!part.streaming) this.#parser = undefined;
    this.#settled = restart ? settled : this.#settled.concat(settled);
    this.#blocks = this.#settled.concat(open);
    return this.#blocks;
  }
}
