import { adoptStyles, css, html, nothing, render, type CSSResult } from 'lit';
import { containTyping } from '../elements/shared/keys.js';
import { messageOf } from '../protocol/problems.js';
import { label } from './labels.js';
import type { GenerativeHost, GenerativeLabels } from './options.js';

const MAX_DETAIL_LENGTH = 300;

const styles = css`
  :host {
    position: relative;
    display: flex;
    flex-direction: column;
    gap: 0.5em;
  }
  iframe {
    display: block;
    width: 100%;
    border: 0;
    border-radius: calc(var(--_radius) / 2);
  }
  .note {
    order: 1;
    padding: 0.6em 0.9em;
    border: 1px solid var(--_border);
    border-radius: var(--_radius);
    color: var(--_muted);
    font-size: 0.875em;
    overflow-wrap: anywhere;
  }
  .note:empty {
    display: none;
  }
  .note strong {
    display: block;
    color: var(--_danger);
    font-weight: 500;
  }
  .note button {
    display: block;
    margin-block-start: 0.5em;
  }
  .chat-button {
    flex: none;
    padding: 0.35em 0.9em;
    border: 1px solid var(--_border);
    border-radius: calc(var(--_radius) * 0.6);
    background: var(--_background);
    color: var(--_text);
    font: inherit;
    font-weight: 500;
    cursor: pointer;
  }
  .chat-button:hover {
    background: var(--_surface);
  }
  .chat-button.accent {
    border-color: transparent;
    background: var(--_accent);
    color: var(--_on-accent);
  }
  .chat-button:focus-visible {
    outline: 2px solid var(--_accent);
    outline-offset: 2px;
  }
  @media (prefers-reduced-motion: no-preference) {
    [aria-busy='true'] {
      animation: pulse 1s ease-in-out infinite alternate;
    }
  }
  @keyframes pulse {
    to {
      background: var(--_surface);
    }
  }
`;

/** Holds one piece of generative UI, with a note below it that shows progress and problems. */
export class Container {
  /** A shadow root, so that no style passes between the page and what the agent made. */
  readonly root: ShadowRoot;
  readonly #host: GenerativeHost;
  readonly #note = document.createElement('div');
  readonly #reportedErrors = new Set<keyof GenerativeLabels>();

  constructor(host: GenerativeHost, parent: HTMLElement, ...ownStyles: CSSResult[]) {
    this.#host = host;
    this.root = parent.appendChild(document.createElement('div')).attachShadow({ mode: 'open' });
    adoptStyles(this.root, [styles, ...ownStyles]);
    containTyping(this.root);
    this.#note.className = 'note';
    this.#note.role = 'status';
    this.root.append(this.#note);
  }

  showProgress(text: string): void {
    this.#renderNote(text, { busy: true });
  }

  showNote(key: keyof GenerativeLabels): void {
    this.#renderNote(label(this.#host, key));
  }

  clearNote(): void {
    this.#renderNote(nothing);
  }

  /** Shows an error, with a Retry button if `retry` is given. The page gets one `copilot-error` for each key. */
  showError(key: keyof GenerativeLabels, cause: unknown, retry?: () => void): void {
    const summary = label(this.#host, key);
    const detail = messageOf(cause).slice(0, MAX_DETAIL_LENGTH);
    const retryButton = retry
      ? html`<button class="chat-button" @click=${retry}>${label(this.#host, 'appRetry')}</button>`
      : nothing;
    this.#renderNote(html`<strong>${summary}</strong> ${detail} ${retryButton}`);

    if (this.#reportedErrors.has(key)) return;
    this.#reportedErrors.add(key);
    this.#host.conversation.report('generative-ui-failed', `${summary} ${detail}`, cause);
  }

  remove(): void {
    this.root.host.remove();
  }

  #renderNote(content: unknown, { busy = false } = {}): void {
    this.#note.ariaBusy = String(busy);
    render(content, this.#note);
  }
}
