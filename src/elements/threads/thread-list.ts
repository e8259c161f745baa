import { html, nothing, type TemplateResult } from 'lit';
import { live } from 'lit/directives/live.js';
import { createRef, ref } from 'lit/directives/ref.js';
import { repeat } from 'lit/directives/repeat.js';
import { ThreadListModel } from '../../core/threads/thread-list-model.js';
import type { Conversation, ThreadSummary } from '../../headless/index.js';
import type { ChatLabels } from '../labels.js';
import { textButton } from '../shared/buttons.js';
import { groupByDate } from './date-groups.js';
import { renderThreadRow, type PendingChange, type RowMode } from './thread-row.js';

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
  /** The renamings and deletions that the list does not show as done yet, by thread id. A store may be slow. */
  readonly #pending = new Map<string, PendingChange>();
  #changesUnderWay = 0;
  readonly #groups = createRef<HTMLElement>();

  constructor(options: ThreadListOptions) {
    this.#options = options;
    this.#model = new ThreadListModel((page) => options.conversation().listThreadPage(page));
    this.#model.subscribe(this.#onListChange);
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
    this.#activeRow = undefined;
    this.#pending.clear();
    void this.#model.reset();
  }

  destroy(): void {
    clearTimeout(this.#searchTimer);
    this.#model.abort();
  }

  render(labels: ChatLabels): TemplateResult {
    const { isLoading } = this.#model.state;
    const groups = repeat(
      groupByDate(this.#threads, labels, labels.locale),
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
        <div class="thread-groups" aria-busy=${isLoading} ${ref(this.#groups)}>
          ${groups}${this.#renderEnd(labels)}
        </div>
      </div>`;
  }

  get #threads(): readonly ThreadSummary[] {
    return this.#model.state.threads;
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
      pending: this.#pending.get(id),
      mode: this.#activeRow?.id === id ? this.#activeRow.mode : 'normal',
      setMode: (mode) => this.#setMode(id, mode),
      open: () => this.#open(id),
      rename: (title) => void this.#rename(id, title),
      delete: () => void this.#delete(id),
    });
  }

  /** What follows the threads: an error, the way to more of them, or why there are none. */
  #renderEnd(labels: ChatLabels): unknown {
    const { isLoading, error, hasMore, query } = this.#model.state;
    if (error) {
      return html`<small class="problem" role="alert">${labels.threadsFailed}</small>
        ${textButton(labels.retry, () => this.refresh())}`;
    }
    if (hasMore)
      return textButton(isLoading ? labels.loadingThreads : labels.moreThreads, () => this.#loadMore());
    if (this.#threads.length) return nothing;
    if (isLoading) return html`<small>${labels.loadingThreads}</small>`;
    return html`<small role="status">${query.trim() ? labels.noThreadsFound : labels.noThreads}</small>`;
  }

  readonly #onListChange = (): void => {
    const { isLoading, error } = this.#model.state;
    const hasCaughtUp = !this.#changesUnderWay && !isLoading && !error;
    if (hasCaughtUp) this.#pending.clear();
    this.#options.requestUpdate();
  };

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

  /** The focus moves on to the first new thread, because the button moves past them all, or goes. */
  async #loadMore(): Promise<void> {
    const groups = this.#groups.value!;
    const button = groups.querySelector(':scope > .button');
    const index = this.#threads.length;
    await this.#model.loadMore();
    // The new rows are drawn by the next frame.
    const hasFocus = !button?.isConnected || button.matches(':focus');
    if (hasFocus)
      requestAnimationFrame(() => groups.querySelectorAll<HTMLElement>('.thread')[index]?.focus());
  }

  async #rename(id: string, title: string): Promise<void> {
    // The field also loses the focus when it goes with the threads of the last user.
    if (!this.#threads.some((thread) => thread.id === id)) return;
    const renaming = this.#options.conversation().renameThread(id, title);
    const isRenamed = renaming.then(
      () => true,
      () => false,
    );
    await this.#showPending(id, { type: 'rename', title }, isRenamed);
  }

  async #delete(id: string): Promise<void> {
    this.#setMode(id, 'normal');
    await this.#showPending(id, { type: 'delete' }, this.#options.conversation().tryDeleteThread(id));
  }

  /** Marks a row as busy until the store has refused its change, or the list has been loaded with it. */
  async #showPending(id: string, change: PendingChange, succeeded: Promise<boolean>): Promise<void> {
    this.#pending.set(id, change);
    this.#changesUnderWay++;
    this.#options.requestUpdate();
    if (!(await succeeded)) {
      this.#pending.delete(id);
      this.#problem = change.type === 'rename' ? 'renameFailed' : 'deleteFailed';
    }
    this.#changesUnderWay--;
    this.#onListChange();
  }
}
