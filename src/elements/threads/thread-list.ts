import { css, html, nothing, type TemplateResult } from 'lit';
import { repeat } from 'lit/directives/repeat.js';
import type { ThreadSummary } from '../../core/thread/thread.js';
import type { ChatView } from '../chat/chat-view.js';
import { icon } from '../shared/controls.js';
import { withName, withPartLabels } from '../chat/part-labels.js';

const BIN_ICON = 'M4 7h16M9 7V4h6v3M6 7l1 13h10l1-13M10 11v5m4-5v5';

export const styles = css`
  .shade,
  .threads {
    position: absolute;
    inset: 0;
    z-index: 2;
  }
  .shade {
    background: light-dark(#0002, #0007);
  }
  .threads {
    width: min(20em, 86%);
    padding: 0.5em;
    overflow-y: auto;
    border-inline-end: 1px solid var(--_border);
    background: var(--_background);
  }
  .threads ul {
    margin: 0;
    padding: 0;
    list-style: none;
  }
  .threads li {
    display: flex;
    align-items: center;
    padding-inline-end: 0.3em;
    border-radius: calc(var(--_radius) * 0.75);
  }
  .threads li:is(:hover, :has([aria-current='true'])) {
    background: var(--_surface);
  }
  .threads > small {
    padding: 0.75em;
  }
  .thread {
    flex: 1;
    min-width: 0;
    padding: 0.45em 0.75em;
    border-radius: inherit;
    text-align: start;
  }
  .thread[aria-current='true'] > span {
    font-weight: 600;
  }
  .thread > span {
    display: block;
    width: fit-content;
    max-width: 100%;
    overflow: hidden;
    text-overflow: ellipsis;
    white-space: nowrap;
  }
  .threads .button {
    color: var(--_danger);
  }
`;

/** The open list of this browser's threads. Deleting one takes two presses, since it cannot be undone. */
export class ThreadList {
  #threads?: ThreadSummary[];
  #doomed?: string;
  #requests = 0;

  constructor(
    private readonly view: ChatView,
    private readonly close: () => void,
  ) {
    void this.refresh();
  }

  async refresh(): Promise<void> {
    const request = ++this.#requests;
    const threads = await this.view.conversation.listThreads();
    if (request !== this.#requests) return;
    this.#threads = threads;
    this.view.update();
  }

  render(): TemplateResult {
    const labels = withPartLabels(this.view.labels);
    const threads = this.#threads;
    return html`<div class="shade" @click=${this.close}></div>
      <div class="threads" part="thread-list" role="group" aria-label=${labels.threads}>
        ${
          threads?.length
            ? html`<ul>
                ${repeat(
                  threads,
                  ({ id }) => id,
                  (thread) => this.#item(thread),
                )}
              </ul>`
            : threads && html`<small>${labels.noThreads}</small>`
        }
      </div>`;
  }

  #item({ id, title, updatedAt }: ThreadSummary): TemplateResult {
    const { conversation } = this.view;
    const labels = withPartLabels(this.view.labels);
    const name = title || labels.untitledThread;
    const doomed = id === this.#doomed;
    const deleteLabel = withName(labels.deleteThread, name);
    const open = (): void => {
      conversation.openThread(id);
      this.close();
    };
    const remove = (): void => {
      if (doomed) void conversation.deleteThread(id);
      this.#doom(doomed ? undefined : id);
    };
    return html`<li>
      <button type="button" class="thread" aria-current=${id === conversation.threadId} @click=${open}>
        <span dir="auto">${name}</span>
        <small>${this.#when(new Date(updatedAt))}</small>
      </button>
      <button
        type="button"
        class=${doomed ? 'button' : 'icon'}
        title=${deleteLabel}
        aria-label=${doomed ? nothing : deleteLabel}
        @click=${remove}
        @blur=${() => id === this.#doomed && this.#doom(undefined)}
      >
        ${doomed ? labels.confirmDelete : icon(BIN_ICON)}
      </button>
    </li>`;
  }

  #when(date: Date): string {
    const today = date.toDateString() === new Date().toDateString();
    return date.toLocaleString(undefined, today ? { timeStyle: 'short' } : { dateStyle: 'medium' });
  }

  #doom(id: string | undefined): void {
    this.#doomed = id;
    this.view.update();
  }
}
