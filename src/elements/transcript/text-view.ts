import { render } from 'lit';
import { appendedText } from '../../core/view-model/appended-text.js';
import type { ReasoningPart, TextPart } from '../../core/view-model/types.js';
import { MarkdownView } from '../../markdown/markdown-view.js';
import type { RendererLoader } from '../markdown/renderer-loader.js';
import type { Settings } from '../settings.js';
import { create } from '../shared/dom.js';
import { icon, icons } from '../shared/icons.js';

/** Keeps a container in step with a part's Markdown. Text that was only appended is all that gets parsed. */
class StreamedMarkdown {
  readonly #view: MarkdownView;
  readonly #renderers: RendererLoader;
  #drawn?: TextPart | ReasoningPart;
  #settings?: Settings;
  /** The renderers that the whole text was last drawn with. */
  #registrations?: readonly object[];

  constructor(container: HTMLElement, settings: Settings, renderers: RendererLoader) {
    this.#view = new MarkdownView(container, settings);
    this.#renderers = renderers;
  }

  show(part: TextPart | ReasoningPart, settings: Settings): void {
    const view = this.#view;
    const before = this.#drawn;
    this.#drawn = part;
    const appended = before && this.#settings === settings ? appendedText(before, part) : undefined;
    if (appended === undefined) {
      this.#configure(settings);
      view.replace(part.text, part.streaming);
      return;
    }
    if (appended) view.append(appended);
    if (!part.streaming && (appended || before?.streaming)) view.end();
  }

  registryChanged(): void {
    if (!this.#settings || this.#registrations === this.#renderers.registrations) return;
    this.#configure(this.#settings);
    this.#view.redraw();
  }

  destroy(): void {
    this.#view.destroy();
  }

  #configure(settings: Settings): void {
    this.#settings = settings;
    this.#registrations = this.#renderers.registrations;
    const slots = this.#view.options.slots ?? this.#renderers.createSlots();
    this.#view.options = slots ? { ...settings, slots } : settings;
  }
}

const hasContent = ({ text }: TextPart | ReasoningPart): boolean => /\S/.test(text);

/** Draws the agent's text, and a note if it was cut off. It stays empty while the text is blank. */
export class TextView {
  readonly node = create('div', '');
  #article?: HTMLElement;
  #markdown?: StreamedMarkdown;
  #note?: HTMLElement;

  constructor(private readonly renderers: RendererLoader) {}

  show(part: TextPart, settings: Settings): void {
    if (!this.#article && !hasContent(part)) return;
    const { labels } = settings;
    this.#article ??= this.#createArticle();
    if (this.#article.ariaLabel !== labels.assistant) this.#article.ariaLabel = labels.assistant;
    this.#markdown ??= new StreamedMarkdown(this.#article, settings, this.renderers);
    this.#markdown.show(part, settings);

    if (part.interrupted) {
      this.#note ??= create('small', 'cut-off', this.node);
      this.#note.textContent = labels.cutOff;
    } else {
      this.#note?.remove();
      this.#note = undefined;
    }
  }

  registryChanged(): void {
    this.#markdown?.registryChanged();
  }

  destroy(): void {
    this.#markdown?.destroy();
  }

  #createArticle(): HTMLElement {
    const article = create('article', 'reply', this.node);
    article.setAttribute('part', 'assistant-message');
    return article;
  }
}

/** Draws the agent's reasoning, folded. It stays empty while the text is blank. */
export class ReasoningView {
  readonly node = create('div', '');
  #content?: { summary: HTMLElement; markdown: StreamedMarkdown };

  constructor(private readonly renderers: RendererLoader) {}

  show(part: ReasoningPart, settings: Settings): void {
    if (!this.#content && !hasContent(part)) return;
    const { labels } = settings;
    this.#content ??= this.#createContent(settings);
    this.#content.markdown.show(part, settings);
    render([part.streaming ? labels.thinking : labels.reasoning, icon(icons.chevron)], this.#content.summary);
  }

  registryChanged(): void {
    this.#content?.markdown.registryChanged();
  }

  destroy(): void {
    this.#content?.markdown.destroy();
  }

  #createContent(settings: Settings): { summary: HTMLElement; markdown: StreamedMarkdown } {
    const details = create('details', 'reasoning', this.node);
    details.setAttribute('part', 'reasoning');
    const summary = create('summary', '', details);
    return { summary, markdown: new StreamedMarkdown(create('div', '', details), settings, this.renderers) };
  }
}
