import { adoptStyles, css, html, nothing, render } from 'lit';
import { label } from '../labels.js';
import { showModal } from '../modal.js';
import type { GenerativeHost } from '../options.js';

export type DisplayMode = 'inline' | 'fullscreen';

const dialogStyles = css`
  dialog[open] {
    display: flex;
    flex-direction: column;
    width: 100%;
    max-width: none;
    height: 100%;
    max-height: none;
    padding: 0;
    border: 0;
    background: var(--_background);
    color: inherit;
  }
`;

export const appWindowStyles = css`
  .fullscreen iframe {
    flex: 1;
    min-height: 0;
    height: auto !important;
    border-radius: 0;
  }
  .bar,
  .download {
    display: flex;
    flex-wrap: wrap;
    align-items: center;
    justify-content: end;
    gap: 0.5em;
    padding: 0.6em 0.9em;
    font-size: 0.875em;
  }
  .bar {
    flex-wrap: nowrap;
    border-block-end: 1px solid var(--_border);
  }
  .bar strong {
    flex: 1;
    overflow: hidden;
    font-weight: 500;
    text-overflow: ellipsis;
    white-space: nowrap;
  }
  .download {
    margin-block-start: 0.5em;
    border: 1px solid var(--_border);
    border-radius: var(--_radius);
  }
  .fullscreen .download {
    margin: 0.5em;
  }
  .choices {
    display: flex;
    gap: 0.5em;
  }
  .download [role='alert'] {
    flex: 1 1 12em;
    overflow-wrap: anywhere;
  }
  .download ul {
    max-height: 8em;
    margin: 0;
    padding: 0;
    overflow-y: auto;
    font-weight: 500;
    list-style: none;
  }
`;

/**
 * What the chat draws around an app's frame: a bar in full screen, and the question before a download.
 *
 * Moving a frame reloads it. The frame therefore stays where it is and is shown through a slot, and only the slot
 * moves into a modal dialog for full screen.
 */
export class AppWindow {
  /** Where the frame goes. */
  readonly element = document.createElement('div');
  readonly #slot = document.createElement('slot');
  readonly #dialog = document.createElement('dialog');
  readonly #bar = document.createElement('div');
  readonly #question = document.createElement('div');
  readonly #host: GenerativeHost;
  #answerDownload: ((confirmed: boolean) => void) | undefined;

  constructor(host: GenerativeHost, parent: ParentNode, onExitFullscreen: () => void) {
    this.#host = host;
    const root = this.element.attachShadow({ mode: 'open' });
    adoptStyles(root, [dialogStyles]);
    root.append(this.#slot, this.#dialog);
    this.#dialog.addEventListener('close', () => {
      if (this.#dialog.open) return;
      this.#drawInline();
      onExitFullscreen();
    });
    this.element.append(this.#bar);
    parent.append(this.element);
  }

  get displayMode(): DisplayMode {
    return this.#dialog.open ? 'fullscreen' : 'inline';
  }

  enterFullscreen(appName: string): void {
    if (this.#dialog.open) return;
    const title = appName || label(this.#host, 'appTitle');
    const bar = html`<div class="bar">
      <strong>${title}</strong>
      <button class="chat-button" @click=${() => this.exitFullscreen()}>
        ${label(this.#host, 'appExitFullscreen')}
      </button>
    </div>`;
    // The app keeps its place in the transcript, so that nothing scrolls.
    this.element.style.height = `${this.element.offsetHeight}px`;
    this.element.classList.add('fullscreen');
    render(bar, this.#bar);
    this.#dialog.ariaLabel = title;
    this.#dialog.append(this.#slot);
    showModal(this.#dialog);
    this.#bar.querySelector('button')?.focus();
  }

  exitFullscreen(): void {
    this.#dialog.close();
  }

  /** Asks the person whether to download these files. While one question is open, another is refused. */
  async confirmDownload(names: string[]): Promise<boolean> {
    if (this.#answerDownload) return false;
    const answered = new Promise<boolean>((resolve) => {
      this.#answerDownload = resolve;
    });
    this.element.append(this.#question);
    render(this.#downloadQuestion(names), this.#question);
    this.#question.scrollIntoView({ block: 'nearest' });

    const confirmed = await answered;
    if (this.#question.matches(':focus-within')) this.#focusFrame();
    this.#answerDownload = undefined;
    this.#question.remove();
    return confirmed;
  }

  remove(): void {
    this.#answerDownload?.(false);
    this.element.remove();
  }

  #drawInline(): void {
    render(nothing, this.#bar);
    this.#dialog.before(this.#slot);
    this.element.classList.remove('fullscreen');
    this.element.style.height = '';
    this.#focusFrame();
  }

  #focusFrame(): void {
    this.element.querySelector('iframe')?.focus({ preventScroll: true });
  }

  #downloadQuestion(names: string[]): unknown {
    return html`<div class="download">
      <div role="alert">
        ${label(this.#host, 'appDownloadQuestion')}
        <ul>
          ${names.map((name) => html`<li>${name}</li>`)}
        </ul>
      </div>
      <div class="choices">
        <button class="chat-button" @click=${() => this.#answerDownload?.(false)}>
          ${label(this.#host, 'appCancelDownload')}
        </button>
        <button class="chat-button accent" @click=${() => this.#answerDownload?.(true)}>
          ${label(this.#host, 'appDownload')}
        </button>
      </div>
    </div>`;
  }
}
