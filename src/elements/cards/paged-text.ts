import { html, nothing, type TemplateResult } from 'lit';
import { guard } from 'lit/directives/guard.js';
import { tryParse } from '../../util/json.js';
import { textButton } from '../shared/buttons.js';
import type { CardLabels } from './labels.js';

/** Laying out megabytes of text would freeze the page, so it is shown this many characters at a time. */
const PAGE_LENGTH = 20_000;

/** Longer JSON is shown as it came. */
const MAX_FORMATTED_LENGTH = 500_000;

/** A key at the start of a line of indented JSON. */
const KEY = /^( +"(?:[^"\\\n]|\\.)*":)/m;

export const formatJson = (value: unknown): string => JSON.stringify(value, null, 2) ?? '';

/** Indents a text if it is JSON. Parsing would round a number of 16 digits, so a text with one stays as it is. */
export function indentJson(text: string): string {
  const mayFormat =
    text.length <= MAX_FORMATTED_LENGTH && /^\s*[[{]/.test(text) && !/[:,[]\s*-?\d{16}/.test(text);
  try {
    return (mayFormat && formatJson(tryParse(text))) || text;
  } catch {
    // The JSON is nested more deeply than the browser can write.
    return text;
  }
}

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
