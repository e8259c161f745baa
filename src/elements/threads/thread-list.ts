import { html, nothing, type TemplateResult } from 'lit';
import { repeat } from 'lit/directives/repeat.js';
import type { Conversation, ThreadSummary } from '../../headless/index.js';
import { icon } from '../shared/icons.js';
import { withName } from '../shared/labels.js';
import type { ThreadLabels } from './labels.js';

export { styles } from './styles.js';

const BIN_ICON = 'M4 7h16M9 7V4h6v3M6 7l1 13h10l1-13M10 11v5m4-5v5';

export interface ThreadListOptions {
  conversation(): Pick<Conversation, 'threadId' | 'listThreads' | 'openThread' | 'deleteThread'>;
  requestUpdate(): void;
  close(): void;
}

/** The time for a moment of today, and otherwise the date. */
function formatMoment(date: Date): string {
  const isToday = date.toDateString() === new Date().toDateString();
  return date.toLocaleString(undefined, isToday ? { timeStyle: 'short' } : { dateStyle: 'medium' });
}

/** The list of threads, while it is open. Deleting a thread takes two presses, since it cannot be undone. */
export class ThreadList {
  readonly #options: ThreadListOptions;
  /** `undefined` until the first list has arrived. */
  #threads?: ThreadSummary[];
  /** The id of the thread whose Delete button was pressed once. */
  #pendingDelete?: string;
  #requestCount = 0;

  constructor(options: ThreadListOptions) {
    this.#options = options;
    void this.refresh();
  }

  async refresh(): Promise<void> {
    this.#requestCount++;
    const request = this.#requestCount;
    const threads = await this.#options.conversation().listThreads();
    if (request !== this.#requestCount) return;
    this.#threads = threads;
    this.#options.requestUpdate();
  }

  render(labels: ThreadLabels): TemplateResult {
    return html`<div class="shade" @click=${this.#options.close}></div>
      <div class="threads" part="thread-list" role="group" aria-label=${labels.threads}>
        ${this.#renderThreads(labels)}
      </div>`;
  }

  #renderThreads(labels: ThreadLabels): unknown {
    if (!this.#threads) return nothing;
    if (!this.#threads.length) return html`<small>${labels.noThreads}</small>`;
    const items = repeat(
      this.#threads,
      ({ id }) => id,
      (thread) => this.#renderThread(thread, labels),
    );
    return html`<ul>
      ${items}
    </ul>`;
  }

  #renderThread({ id, title, updatedAt }: ThreadSummary, labels: ThreadLabels): TemplateResult {
    const name = title || labels.untitledThread;
    const isCurrent = id === this.#options.conversation().threadId;
    const isConfirming = id === this.#pendingDelete;
    const deleteLabel = withName(labels.deleteThread, name);
    return html`<li>
      <button type="button" class="thread" aria-current=${isCurrent} @click=${() => this.#open(id)}>
        <span dir="auto">${name}</span>
        <small>${formatMoment(new Date(updatedAt))}</small>
      </button>
      <button
        type="button"
        class=${isConfirming ? 'button' : 'icon'}
        title=${deleteLabel}
        aria-label=${isConfirming ? nothing : deleteLabel}
        @click=${() => this.#pressDelete(id)}
        @blur=${() => this.#cancelDelete(id)}
      >
        ${isConfirming ? labels.confirmDelete : icon(BIN_ICON)}
      </button>
    </li>`;
  }

  #open(id: string): void {
    this.#options.conversation().openThread(id);
    this.#options.close();
  }

  #pressDelete(id: string): void {
    const isConfirmed = id === this.#pendingDelete;
    if (isConfirmed) void this.#options.conversation().deleteThread(id);
    this.#pendingDelete = isConfirmed ? undefined : id;
    this.#options.requestUpdate();
  }

  #cancelDelete(id: string): void {
    if (id !== this.#pendingDelete) return;
    this.#pendingDelete = undefined;
    this.#options.requestUpdate();
  }
}
