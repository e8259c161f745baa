import { css, LitElement } from 'lit';
import { property } from 'lit/decorators/property.js';
import { MarkdownView } from '../../markdown/markdown-view.js';
import { markdownStyles } from '../../markdown/styles.js';
import type { Labels } from '../labels.js';
import { settingsResolver } from '../settings.js';
import { create } from '../shared/dom.js';
import { tokenStyles } from '../shared/tokens.js';

/**
 * Draws untrusted Markdown by the same rules as a reply, in a card or anywhere else in a page.
 * It takes its font and colour from its parent, and the rest from the chat's `--copilot-*` properties.
 *
 * @tag copilot-markdown
 *
 * @csspart link - A link.
 * @csspart inline-code - Code inside a line of text.
 * @csspart code-block - A code block, with its label and its button.
 * @csspart table - The box around a table, which scrolls.
 * @csspart math - A formula.
 * @csspart footnote-reference - The number that refers to a footnote.
 * @csspart footnotes - The list of footnotes.
 */
export class CopilotMarkdown extends LitElement {
  static override styles = [
    tokenStyles,
    markdownStyles,
    css`
      :host {
        display: block;
        min-width: 0;
      }
      :host([hidden]) {
        display: none;
      }
      * {
        box-sizing: border-box;
      }
    `,
  ];

  /** The Markdown to draw. */
  @property() text?: string;

  /** Says that more text will follow, so half-written syntax is shown as what it is about to be. */
  @property({ type: Boolean }) streaming = false;

  /** Space-separated origins that images may be loaded from. `self` and `*` are understood. */
  @property({ attribute: 'media-origins' }) mediaOrigins?: string;

  /** With `off`, TeX is not typeset. */
  @property() math?: 'on' | 'off';

  /** The level of the top heading, 3 if unset. */
  @property({ type: Number, attribute: 'heading-level' }) headingLevel?: number;

  /** The language of the strings that it shows or speaks, as on the chat. */
  @property() locale?: string;

  /** Replaces the strings that it shows or speaks. It takes the chat's labels. */
  @property({ attribute: false }) labels?: Labels;

  readonly #resolveSettings = settingsResolver(() => this.requestUpdate());
  #container?: HTMLElement;
  #view?: MarkdownView;
  #drawnText = '';

  protected override render(): HTMLElement {
    const { locale, labels, headingLevel, mediaOrigins, math, streaming } = this;
    const settings = this.#resolveSettings({
      locale,
      labels,
      headingLevel,
      mediaOrigins,
      math,
      feedback: false,
    });
    const text = String(this.text ?? '');
    this.#container ??= create('div', '');
    this.#view ??= new MarkdownView(this.#container, settings);

    const view = this.#view;
    if (view.options === settings && text.startsWith(this.#drawnText) && streaming) {
      view.append(text.slice(this.#drawnText.length));
    } else {
      view.options = settings;
      view.replace(text, streaming);
    }
    this.#drawnText = text;
    return this.#container;
  }
}

declare global {
  interface HTMLElementTagNameMap {
    'copilot-markdown': CopilotMarkdown;
  }
}
