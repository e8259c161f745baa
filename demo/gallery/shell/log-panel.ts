import { html, nothing, render, type TemplateResult } from 'lit';
import { customElement, property, state } from 'lit/decorators.js';
import { repeat } from 'lit/directives/repeat.js';
import type { LogEntry } from '../player/log.js';
import { highlight } from './highlight.js';
import { LightElement } from './light-element.js';
import { segmented } from './widgets.js';

export const FILTERS = {
  All: ['wire', 'element', 'request', 'warning', 'error'],
  Events: ['wire', 'element'],
  Requests: ['request'],
  Problems: ['warning', 'error'],
};
const CHOICES = Object.entries(FILTERS).map(([label, value]) => ({ label, value }));
const ROWS_PER_PAGE = 500;
/** Longer JSON is shown without colours, which would take too long. */
const MAX_HIGHLIGHTED_LENGTH = 20_000;

/** The log, newest last. It follows new rows unless the viewer has scrolled up. */
@customElement('log-panel')
export class LogPanel extends LightElement {
  // The log grows in place, so the same array may have new entries.
  @property({ attribute: false, hasChanged: () => true }) entries: readonly LogEntry[] = [];
  /** The kinds of entry to show. */
  @property({ attribute: false }) kinds = FILTERS.All;
  @state() private rowLimit = ROWS_PER_PAGE;
  #following = true;

  protected override willUpdate(): void {
    const list = this.querySelector('.log');
    if (list) this.#following = list.scrollHeight - list.scrollTop - list.clientHeight < 8;
  }

  protected override render(): TemplateResult {
    const entries = this.entries.filter(({ kind }) => this.kinds.includes(kind));
    const hidden = entries.length - this.rowLimit;
    return html`
      <div class="panel-bar">${segmented('Show', CHOICES, this.kinds, (kinds) => this.#filter(kinds))}</div>
      <div class="log" tabindex="0" role="group" aria-label="Log entries">
        ${entries.length === 0 ? html`<p class="empty">Nothing yet.</p>` : nothing}
        ${hidden > 0 ? this.#earlierButton(hidden) : nothing}
        ${repeat(entries.slice(-this.rowLimit), (entry) => entry, row)}
      </div>
    `;
  }

  protected override updated(): void {
    const list = this.querySelector('.log')!;
    if (this.#following) list.scrollTop = list.scrollHeight;
  }

  #filter(kinds: string[]): void {
    this.kinds = kinds;
  }

  #earlierButton(hidden: number): TemplateResult {
    const count = Math.min(hidden, ROWS_PER_PAGE);
    const showEarlier = (): void => {
      this.rowLimit += ROWS_PER_PAGE;
    };
    return html`<button class="text-button earlier" @click=${showEarlier}>
      Show ${count} earlier ${count === 1 ? 'entry' : 'entries'}
    </button>`;
  }
}

function row({ kind, title, summary, data }: LogEntry): TemplateResult {
  // A request holds the whole thread, so its JSON is only made when its row is opened.
  const showJson = (event: Event): void => {
    const json = JSON.stringify(data, null, 2) ?? '';
    render(
      json.length > MAX_HIGHLIGHTED_LENGTH ? json : highlight(json, 'json'),
      (event.target as Element).querySelector('pre')!,
    );
  };
  return html`<details class=${kind} @toggle=${showJson}>
    <summary><code>${title}</code><span>${summary}</span></summary>
    <pre></pre>
  </details>`;
}

declare global {
  interface HTMLElementTagNameMap {
    'log-panel': LogPanel;
  }
}
