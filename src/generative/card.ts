import { adoptStyles, css, html, nothing, render, type CSSResult } from 'lit';
import { messageOf } from '../protocol/problems.js';
import { label } from './labels.js';
import type { GenerativeHost, GenerativeLabels } from './options.js';

const MAX_CAUSE_LENGTH = 300;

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

/** The box that one piece of generative UI is drawn in, with a line below it for progress and problems. */
export class Card {
  /** A shadow root, so that no style passes between the page and what the agent made. */
  readonly root: ShadowRoot;
  readonly #host: GenerativeHost;
  readonly #note = document.createElement('div');
  readonly #reported = new Set<string>();

  constructor(host: GenerativeHost, parent: HTMLElement, ...ownStyles: CSSResult[]) {
    this.#host = host;
    this.root = parent.appendChild(document.createElement('div')).attachShadow({ mode: 'open' });
    adoptStyles(this.root, [styles, ...ownStyles]);
    this.#note.className = 'note';
    this.#note.role = 'status';
    this.root.append(this.#note);
  }

  /** Says that something is on its way. */
  wait(text: string): void {
    this.#show(text, true);
  }

  /** Says something that is nobody's fault, or with no argument nothing at all. */
  say(key?: keyof GenerativeLabels): void {
    this.#show(key ? label(this.#host, key) : nothing, false);
  }

  /** Says what went wrong, and tells the page once for each kind of problem. */
  fail(key: keyof GenerativeLabels, cause: unknown): void {
    const summary = label(this.#host, key);
    const detail = messageOf(cause).slice(0, MAX_CAUSE_LENGTH);
    this.#show(html`<strong>${summary}</strong> ${detail}`, false);
    if (this.#reported.has(key)) return;
    this.#reported.add(key);
    this.#host.conversation.report('generative-ui-failed', `${summary} ${detail}`, cause);
  }

  remove(): void {
    this.root.host.remove();
  }

  #show(content: unknown, busy: boolean): void {
    this.#note.ariaBusy = String(busy);
    render(content, this.#note);
  }
}
