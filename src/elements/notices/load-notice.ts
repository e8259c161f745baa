import { html, nothing } from 'lit';
import { failedModules } from '../../util/lazy-module.js';
import type { ChatLabels } from '../labels.js';
import { iconButton, textButton } from '../shared/buttons.js';
import { icon, icons } from '../shared/icons.js';

interface LoadNoticeOptions {
  /** Called once for each module that fails, however often it is tried. */
  onError(error: unknown): void;
  requestUpdate(): void;
}

const retry = (): void => failedModules.retry();

/** Says that part of the chat's code could not be fetched, until it has been or the notice is dismissed. */
export class LoadNotice {
  readonly #options: LoadNoticeOptions;
  readonly #reported = new Set<object>();
  #isShown = false;
  #unsubscribe?: () => void;

  constructor(options: LoadNoticeOptions) {
    this.#options = options;
  }

  connect(): void {
    this.#unsubscribe ??= failedModules.subscribe(() => this.#update());
    addEventListener('online', this.#onOnline);
    if (!failedModules.errors.size) this.#setShown(false);
  }

  disconnect(): void {
    this.#unsubscribe?.();
    this.#unsubscribe = undefined;
    removeEventListener('online', this.#onOnline);
  }

  show(): void {
    this.#setShown(true);
  }

  render(labels: ChatLabels): unknown {
    if (!this.#isShown) return nothing;
    return html`<div class="notice error" part="notice">
      ${icon(icons.warning)}
      <p role="alert">${labels.loadFailed}</p>
      ${textButton(labels.retry, retry)}
      ${iconButton(icons.close, labels.dismiss, () => this.#setShown(false))}
    </div>`;
  }

  readonly #onOnline = (): void => retry();

  #update(): void {
    if (!failedModules.errors.size) this.#setShown(false);
    for (const [module, error] of failedModules.errors) {
      if (this.#reported.has(module)) continue;
      this.#reported.add(module);
      this.show();
      this.#options.onError(error);
    }
  }

  #setShown(isShown: boolean): void {
    if (isShown === this.#isShown) return;
    this.#isShown = isShown;
    this.#options.requestUpdate();
  }
}
