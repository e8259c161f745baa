import { html, nothing, type TemplateResult } from 'lit';
import { guard } from 'lit/directives/guard.js';
import { textButton } from '../shared/buttons.js';
import type { CardLabels } from './labels.js';

/** Laying out megabytes of text would freeze the page, so it is shown this many characters at a time. */
const PAGE_LENGTH = 20_000;

/** A key at the start of a line of indented JSON. */
const KEY = /^( +"(?:[^"\\\n]|\\.)*":)/m;

/** Sets the keys of indented JSON apart from its values. */
const withMutedKeys = (page: string): unknown[] =>
  page.split(KEY).map((piece, index) => (index % 2 ? html`<span class="key">${piece}</span>` : piece));

/** Shows the start of a text, and more of it on request. */
export class PagedText {
  readonly #redraw: () => void;
  #pageCount = 1;

  constructor(redraw: () => void) {
    this.#redraw = redraw;
  }

  render(text: string, labels: CardLabels): TemplateResult {
    const shown = text.slice(0, this.#pageCount * PAGE_LENGTH);
    const content = guard([shown], () => withMutedKeys(shown));
    const more = shown.length < text.length ? textButton(labels.toolShowMore, this.#showMore) : nothing;
    return html`<pre tabindex="0">${content}</pre>
      ${more}`;
  }

  readonly #showMore = (): void => {
    this.#pageCount++;
    this.#redraw();
  };
}
