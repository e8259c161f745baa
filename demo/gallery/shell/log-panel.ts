import { html, nothing, render, type TemplateResult } from 'lit';
import { customElement, property } from 'lit/decorators.js';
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
const MOST_ROWS = 500;
const MOST_HIGHLIGHTED = 20_000;

/** The log, newest last. It follows new rows unless the viewer has scrolled up. */
@customElement('log-panel')
export class LogPanel extends LightElement {
  // The log grows in place, so every assignment may be news.
  @property({ attribute: false, hasChanged: () => true }) entries: readonly LogEntry[] = [];
  /** The kinds of entry to show. */
  @property({ attribute: false }) kinds = FILTERS.All;
  #following = true;

  protected override willUpdate(): void {
    const list = this.querySelector('.log');
    if (list) this.#following = list.scrollHeight - list.scrollTop - list.clientHeight < 8;
  }

  protected override render(): TemplateResult {
    const entries = this.entries.filter(({ kind }) => this.kinds.includes(kind));
    const hidden = entries.length - MOST_ROWS;
    return html`
      <div class="panel-bar">${segmented('Show', CHOICES, this.kinds, (kinds) => (this.kinds = kinds))}</div>
      <div class="log" tabindex="0" role="group" aria-label="Log entries">
        ${entries.length === 0 ? html`<p class="empty">Nothing yet.</p>` : nothing}
        ${hidden > 0 ? html`<p class="empty">${hidden} earlier entries are not shown.</p>` : nothing}
        ${repeat(entries.slice(-MOST_ROWS), (entry) => entry, row)}
      </div>
    `;
  }

  protected override updated(): void {
    const list = this.querySelector('.log')!;
    if (this.#following) list.scrollTop = list.scrollHeight;
  }
}

function row({ kind, title, summary, data }: LogEntry): TemplateResult {
  // A request holds the whole thread, so it is only spelled out when opened.
  const spellOut = (event: Event): void => {
    const json = JSON.stringify(data, null, 2) ?? '';
    render(
      json.length > MOST_HIGHLIGHTED ? json : highlight(json, 'json'),
      (event.target as Element).querySelector('pre')!,
    );
  };
  return html`<details class=${kind} @toggle=${spellOut}>
    <summary><code>${title}</code><span>${summary}</span></summary>
    <pre></pre>
  </details>`;
}

declare global {
  interface HTMLElementTagNameMap {
    'log-panel': LogPanel;
  }
}
