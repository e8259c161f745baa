import { LazyModule } from '../util/lazy-module.js';
import { TreeView } from './dom/tree-view.js';
import type { MarkdownOptions } from './options.js';
import { commonEntities } from './parse/entities.js';
import { MarkdownParser } from './parse/parser.js';

export { markdownLabels, type MarkdownLabels, type MarkdownOptions } from './options.js';

const entityTable = new LazyModule(() => import('character-entities'));

/** The full table takes this one's place once a text has needed it. */
let entities = commonEntities;

/**
 * Draws untrusted Markdown in a container as it arrives.
 *
 * It takes deltas rather than the whole text, because even finding the new end of a growing string makes
 * the engine copy all of it. Every method draws at once, so give `append` a frame's worth at a time.
 */
export class MarkdownView {
  readonly #tree: TreeView;
  #text = '';
  /** Present only while the text streams. */
  #parser?: MarkdownParser;

  /** The view owns the children of `container`. After changing `options`, call `redraw`. */
  constructor(
    container: HTMLElement,
    public options: MarkdownOptions,
  ) {
    container.classList.add('markdown');
    this.#tree = new TreeView(container);
  }

  /** Adds text to the end. The cost depends on `delta`, and not on what came before. */
  append(delta: string): void {
    if (!this.#parser) {
      this.replace(this.#text + delta, true);
      return;
    }
    this.#text += delta;
    this.#tree.draw(this.#parser.append(delta), this.options);
  }

  /** Says that the text is whole, so syntax that was left open is drawn as it stands. */
  end(): void {
    const parser = this.#parser;
    this.#parser = undefined;
    if (parser) this.#tree.draw(parser.end(), this.options);
  }

  /** Draws another text, keeping the nodes that it shares with the old one. */
  replace(text: string, streaming = false): void {
    const parser = new MarkdownParser({
      math: this.options.math !== 'off',
      entities,
      onUnknownEntity: entities === commonEntities ? () => this.#loadEntities() : undefined,
    });
    this.#text = text;
    this.#parser = streaming ? parser : undefined;
    const update = streaming ? parser.append(text) : parser.end(text);
    this.#tree.draw({ ...update, restart: true }, this.options);
  }

  /** Draws the same text again. */
  redraw(): void {
    this.replace(this.#text, !!this.#parser);
  }

  /** Destroys what the host's renderers drew, and draws no more by itself. */
  destroy(): void {
    entityTable.cancel(this);
    this.options.slots?.destroy();
  }

  /** Until the table is there, a reference stays as it was written. */
  #loadEntities(): void {
    entityTable.use(this, (table) => {
      if (!table) return;
      entities = table.characterEntities;
      // The parser that asked may still be at work.
      queueMicrotask(() => this.redraw());
    });
  }
}
