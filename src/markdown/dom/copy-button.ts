import { copyText, prepareToCopy } from './copy-text.js';

/** How long a button says that it has copied. */
const COPIED_MS = 1500;

export interface CopyButtonOptions {
  /** The text to copy. It is read at the click. */
  text(): string;
  /** Called when `copied` changes, so that the owner draws the button again. */
  onChange(): void;
  onCopied?(): void;
  /** Called if the browser did not allow copying. */
  onRefused(): void;
}

/** What every copy button does. Its owner draws the button, and passes on its clicks. */
export class CopyButton {
  #copied = false;
  #timer?: ReturnType<typeof setTimeout>;

  constructor(private readonly options: CopyButtonOptions) {
    prepareToCopy();
  }

  /** True for a moment after copying worked. */
  get copied(): boolean {
    return this.#copied;
  }

  readonly click = async (): Promise<void> => {
    const worked = await copyText(this.options.text());
    if (!worked) {
      this.options.onRefused();
      return;
    }
    this.options.onCopied?.();
    this.#setCopied(true);
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#setCopied(false), COPIED_MS);
  };

  #setCopied(copied: boolean): void {
    this.#copied = copied;
    this.options.onChange();
  }
}
