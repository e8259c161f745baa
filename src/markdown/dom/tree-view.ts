import type { MarkdownOptions } from '../options.js';
import type { TreeUpdate } from '../parse/parser.js';
import type { Block } from '../parse/tree.js';
import { blockNodes, startsNewElement } from './blocks.js';
import type { DrawContext } from './inlines.js';
import { element, patch, removeAfter, type Cursor } from './patch.js';
import { RendererSlots } from './renderer-slots.js';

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
  readonly #slots = new RendererSlots();

  constructor(private readonly container: HTMLElement) {}

  draw({ restart, settled, open }: TreeUpdate, options: MarkdownOptions): void {
    const slots = this.#slots;
    const context = { options, slots };
    slots.begin(options.renderers, restart);
    this.#settled = this.#drawBlocks(settled, restart ? { count: 0 } : this.#settled, context);
    slots.settle();
    const { cursor } = this.#drawBlocks(open, this.#settled, context);
    if (cursor) removeAfter(cursor);
    else this.container.replaceChildren();
    slots.finish();
  }

  destroy(): void {
    this.#slots.destroy();
  }

  #drawBlocks(blocks: Block[], from: Progress, context: DrawContext): Progress {
    let { cursor, count } = from;
    for (const block of blocks) {
      // The part of a long block that comes next gets a group to itself.
      if (startsNewElement(block)) count = Math.ceil(count / GROUP_SIZE) * GROUP_SIZE;
      for (const node of blockNodes(block, context)) {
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
