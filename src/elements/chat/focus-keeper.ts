/** Catches the focus when the control that has it goes away, in the chat or in one of its cards. */
export class FocusKeeper {
  #holder?: HTMLElement;
  #due = false;

  constructor(
    private readonly chat: HTMLElement,
    private readonly refocus: () => void,
  ) {}

  /** A move within a shadow root is not seen from outside, so this listens inside. */
  listen(root: EventTarget): void {
    root.addEventListener('focusin', (event) => (this.#holder = event.composedPath()[0] as HTMLElement));
    root.addEventListener('focusout', () => this.check());
  }

  /** Looks a task later, when frameworks have drawn too. Browsers do not agree on telling of a removal. */
  check(): void {
    if (!this.#holder || this.#due) return;
    this.#due = true;
    setTimeout(() => this.#look());
  }

  #look(): void {
    const holder = this.#holder!;
    const focused = (holder.getRootNode() as Document).activeElement === holder;
    this.#due = false;
    if (focused && !holder.matches(':disabled') && !holder.closest('[hidden]')) return;
    this.#holder = undefined;
    const gone = holder.matches(':disabled') || !holder.getClientRects().length;
    const { activeElement, body } = this.chat.ownerDocument;
    if (gone && (focused || activeElement === body)) this.refocus();
  }
}
