import type { MarkdownOptions } from '../options.js';
import type { TreeUpdate } from '../parse/parser.js';
import type { Block } from '../parse/tree.js';
import { blockNodes, startsNewElement } from './blocks.js';
import { element, patch, removeAfter, type Cursor } from './patch.js';

/** Top-level blocks past the first so many are drawn in groups, which the browser skips while out of view. */
const GROUP_SIZE = 64;

/** Where drawing has come to, and how many top-level elements there are up to that point. */
interface Progress {
  cursor?: Cursor;
  count: number;
}

/** Keeps the children of a container in step with a tree. Settled blocks are drawn once, and never touched again. */
export class TreeView {
  #settled: Progress = { count: 0 };

  constructor(private readonly container: HTMLElement) {}

  draw({ restart, settled, open }: TreeUpdate, options: MarkdownOptions): void {
    const { slots } = options;
    slots?.begin(restart);
    this.#settled = this.#drawBlocks(settled, restart ? { count: 0 } : this.#settled, options);
    slots?.settle();
    const { cursor } = this.#drawBlocks(open, this.#settled, options);
    if (cursor) removeAfter(cursor);
    else this.container.replaceChildren();
    slots?.finish();
  }

  #drawBlocks(blocks: Block[], from: Progress, options: MarkdownOptions): Progress {
    let { cursor, count } = from;
    for (const block of blocks) {
      // The part of a long block that comes next gets a group to itself.
      if (startsNewElement(block)) count = Math.ceil(count / GROUP_SIZE) * GROUP_SIZE;
      for (const node of blockNodes(block, options)) {
        const continues = typeof node !== 'string' && node.continues;
        if (!continues) count++;
        const isInSameGroup = continues || count % GROUP_SIZE !== 1;
        const placed = count > GROUP_SIZE ? element('div', { class: 'group' }, [node], isInSameGroup) : node;
        cursor = patch(this.container, [placed], cursor);
      }
    }
    return { cursor, count };
  }
}
