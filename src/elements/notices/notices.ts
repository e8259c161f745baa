import { html, nothing, type TemplateResult } from 'lit';
import type { ErrorCode, Problem } from '../../protocol/problems.js';
import type { ChatView } from '../chat/chat-view.js';
import { icon, iconButton, icons, textButton } from '../shared/controls.js';

/** These have a place of their own: a card, or the line that says that nothing is saved. */
const SHOWN_ELSEWHERE: ErrorCode[] = [
  'invalid-arguments',
  'handler-failed',
  'renderer-failed',
  'json-too-deep',
  'generative-ui-failed',
  'storage-failed',
];

/** What the chat itself has to say: failures, pauses, the queue, and errors that ended no run. */
export class Notices {
  #problems: string[] = [];

  constructor(private readonly view: ChatView) {}

  add({ code, message }: Problem): void {
    if (SHOWN_ELSEWHERE.includes(code) || message === this.view.conversation.failure?.message) return;
    this.say(message);
  }

  say(message: string): void {
    this.#set([...new Set([...this.#problems, message])]);
  }

  clear(): void {
    if (this.#problems.length) this.#set([]);
  }

  /** What follows the last message. */
  renderAfterMessages(): TemplateResult {
    const { conversation, labels, scroller } = this.view;
    const { failure, status, paused, queued, entries } = conversation;
    const last = entries.at(-1);
    const busy = status === 'running' || status === 'connecting';
    const writing = last?.kind === 'text' && last.streaming;
    const resume = (): void => {
      scroller.follow();
      if (failure) conversation.retry();
      else void conversation.run();
    };
    return html`
      ${busy ? html`<div class="working" ?data-writing=${writing}></div>` : nothing}
      ${
        failure && !busy
          ? html`<div class="notice error" part="notice">
              ${icon(icons.warning)}
              <p role="alert"><strong>${labels.error}</strong> <span dir="auto">${failure.message}</span></p>
              ${textButton(labels.retry, resume)}
            </div>`
          : paused
            ? html`<div class="notice" part="notice">
                ${icon(icons.wait)}
                <p role="alert">${labels.paused}</p>
                ${textButton(labels.continue, resume)}
              </div>`
            : nothing
      }
      ${queued.map(
        ({ text }) =>
          html`<div class="user queued">
            <div class="bubble" dir="auto" .textContent=${text || labels.attachment}></div>
            <small>${labels.queued}</small>
          </div>`,
      )}
    `;
  }

  /** What stays in sight above the composer. */
  renderAtComposer(): TemplateResult {
    const { conversation, labels } = this.view;
    return html`
      ${conversation.saving ? nothing : html`<small part="notice" role="alert">${labels.notSaving}</small>`}
      ${
        this.#problems.length
          ? html`<div class="notice error" part="notice">
              ${icon(icons.warning)}
              <p role="alert">${this.#problems.map((message) => html`<span dir="auto">${message}</span>`)}</p>
              ${iconButton(icons.close, labels.dismiss, () => this.clear())}
            </div>`
          : nothing
      }
    `;
  }

  #set(problems: string[]): void {
    this.#problems = problems;
    this.view.update();
  }
}
