import { html, nothing, type TemplateResult } from 'lit';
import { live } from 'lit/directives/live.js';
import { repeat } from 'lit/directives/repeat.js';
import { ThreadListModel } from '../../core/threads/thread-list-model.js';
import type { Conversation, ThreadSummary } from '../../headless/index.js';
import type { ChatLabels } from '../labels.js';
import { textButton } from '../shared/buttons.js';
import { groupByDate } from './date-groups.js';
import { renderThreadRow, type RowMode } from './thread-row.js';

export { styles } from './styles.js';

/** A search may be a request to a server, so it waits for a pause in the typing. */
const SEARCH_DELAY_MS = 200;

export interface ThreadListOptions {
  conversation(): Pick<
    Conversation,
    'threadId' | 'listThreadPage' | 'openThread' | 'renameThread' | 'tryDeleteThread'
  >;
  requestUpdate(): void;
  close(): void;
}

/** The list of threads, while it is open. */
export class ThreadList {
  readonly #options: ThreadListOptions;
  readonly #model: ThreadListModel;
  #searchText = '';
  #searchTimer?: ReturnType<typeof setTimeout>;
  /** The one row that is being renamed or asks whether to delete. */
  #activeRow?: { id: string; mode: RowMode };
  /** The label that says why the last renaming or deletion did not work. */
  #problem?: 'renameFailed' | 'deleteFailed';

  constructor(options: ThreadListOptions) {
    this.#options = options;
    this.#model = new ThreadListModel((page) => options.conversation().listThreadPage(page));
    this.#model.subscribe(options.requestUpdate);
    this.refresh();
  }

  refresh(): void {
    void this.#model.refresh();
  }

  /** The threads are another user's now. */
  reset(): void {
    clearTimeout(this.#searchTimer);
    this.#searchText = '';
    this.#problem = undefined;
    void this.#model.reset();
  }

  destroy(): void {
    clearTimeout(this.#searchTimer);
    this.#model.abort();
  }

  render(labels: ChatLabels): TemplateResult {
    const { threads, isLoading } = this.#model.state;
    const groups = repeat(
      groupByDate(threads, labels, labels.locale),
      ([heading]) => heading,
      ([heading, group]) => this.#renderGroup(heading, group, labels),
    );
    return html`<div class="shade" @click=${this.#options.close}></div>
      <div class="threads" part="thread-list" role="group" aria-label=${labels.threads}>
        <input
          class="thread-field thread-search"
          type="search"
          dir="auto"
          aria-label=${labels.searchThreads}
          placeholder=${labels.searchThreads}
          .value=${live(this.#searchText)}
          @input=${this.#onSearchInput}
        />
        ${this.#problem ? html`<small class="problem" role="alert">${labels[this.#problem]}</small>` : nothing}
        <div class="thread-groups" aria-busy=${isLoading}>${groups}${this.#renderEnd(labels)}</div>
      </div>`;
  }

  #renderGroup(heading: string, threads: ThreadSummary[], labels: ChatLabels): TemplateResult {
    const rows = repeat(
      threads,
      ({ id }) => id,
      (thread) => this.#renderRow(thread, labels),
    );
    return html`<small class="thread-heading" aria-hidden="true">${heading}</small>
      <ul aria-label=${heading}>
        ${rows}
      </ul>`;
  }

  #renderRow(thread: ThreadSummary, labels: ChatLabels): TemplateResult {
    const { id } = thread;
    return renderThreadRow({
      thread,
      labels,
      isCurrent: id === this.#options.conversation().threadId,
      mode: this.#activeRow?.id === id ? this.#activeRow.mode : 'normal',
      setMode: (mode) => this.#setMode(id, mode),
      open: () => this.#open(id),
      rename: (title) => void this.#rename(id, title),
      delete: () => void this.#delete(id),
    });
  }

  /** What follows the threads: an error, the way to more of them, or why there are none. */
  #renderEnd(labels: ChatLabels): unknown {
    const { threads, isLoading, error, hasMore, query } = this.#model.state;
    if (error) {
      return html`<small class="problem" role="alert">${labels.threadsFailed}</small>
        ${textButton(labels.retry, () => this.refresh())}`;
    }
    if (hasMore) return textButton(labels.moreThreads, () => this.#model.loadMore());
    if (threads.length) return nothing;
    if (isLoading) return html`<small>${labels.loadingThreads}</small>`;
    return html`<small role="status">${query.trim() ? labels.noThreadsFound : labels.noThreads}</small>`;
  }

  readonly #onSearchInput = (event: Event): void => {
    this.#searchText = (event.target as HTMLInputElement).value;
    this.#problem = undefined;
    clearTimeout(this.#searchTimer);
    this.#searchTimer = setTimeout(() => void this.#model.search(this.#searchText), SEARCH_DELAY_MS);
  };

  #setMode(id: string, mode: RowMode): void {
    this.#activeRow = { id, mode };
    this.#problem = undefined;
    this.#options.requestUpdate();
  }

  #open(id: string): void {
    this.#options.conversation().openThread(id);
    this.#options.close();
  }

  async #rename(id: string, title: string): Promise<void> {
    try {
      await this.#options.conversation().renameThread(id, title);
    } catch {
      this.#problem = 'renameFailed';
      this.#options.requestUpdate();
    }
  }

  async #delete(id: string): Promise<void> {
    this.#setMode(id, 'normal');
    const isDeleted = await this.#options.conversation().tryDeleteThread(id);
    if (isDeleted) return;
    this.#problem = 'deleteFailed';
    this.#options.requestUpdate();
  }
}
