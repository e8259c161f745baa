import { decodeEntities, loadEntities } from './entities.js';
import type { MarkdownOptions } from './options.js';
import { Parser } from './parser.js';
import { Writer } from './writer.js';

export { markdownLabels, type MarkdownLabels, type MarkdownOptions } from './options.js';

/**
 * Draws untrusted Markdown in a container as it arrives.
 *
 * It takes deltas rather than the whole text, because even finding the new end of a growing string makes
 * the engine copy all of it. Every method draws at once, so give `append` a frame's worth at a time.
 */
export class MarkdownView {
  private text = '';
  /** Present only while streaming: a finished view keeps nothing but its text. */
  private writer?: Writer;
  private awaitsEntities = false;

  /** The view owns the children of `container`. After changing `options`, call `redraw`. */
  constructor(
    private readonly container: HTMLElement,
    public options: MarkdownOptions,
  ) {
    container.classList.add('markdown');
  }

  /** Adds text to the end. The cost depends on `delta`, not on what came before. */
  append(delta: string): void {
    if (!this.writer) return this.replace(this.text + delta, true);
    this.text += delta;
    this.writer.write(delta, false);
  }

  /** Says that the text is whole, so syntax that was left open is drawn as it stands. */
  end(): void {
    this.finish('');
  }

  /** Draws another text, keeping the nodes that it shares with the old one. */
  replace(text: string, streaming = false): void {
    const decode = (encoded: string) => decodeEntities(encoded, () => this.awaitEntities());
    this.text = text;
    this.writer = new Writer(this.container, { parser: new Parser(), options: this.options, decode });
    if (streaming) this.writer.write(text, false);
    else this.finish(text);
  }

  /** Draws the same text again. */
  redraw(): void {
    this.replace(this.text, !!this.writer);
  }

  private finish(delta: string): void {
    const { writer } = this;
    this.writer = undefined;
    writer?.write(delta, true);
    // A second pass with the same parser, which by now knows every definition.
    if (writer?.definedLate) new Writer(this.container, writer.context).write(this.text, true);
  }

  private awaitEntities(): void {
    if (this.awaitsEntities) return;
    this.awaitsEntities = true;
    // Without the table, offline for example, a reference stays as it was written.
    loadEntities().then(
      () => this.redraw(),
      () => {},
    );
  }
}
