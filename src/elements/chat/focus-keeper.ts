import { hasFocus } from '../shared/dom.js';

/** A card may be inert around a component that has its controls in a shadow root. */
function isInert(node: Element): boolean {
  const root = node.getRootNode();
  return !!node.closest('[inert]') || (root instanceof ShadowRoot && isInert(root.host));
}

/** Notices when the focused control, in the chat or in one of its cards, is removed, hidden, disabled or made inert. */
export class FocusKeeper {
  readonly #root: Node;
  readonly #onFocusLost: () => void;
  #lastFocused?: HTMLElement;
  #isCheckScheduled = false;

  /** It listens inside the shadow root, because the focus can move within it without any event outside. */
  constructor(root: Node, onFocusLost: () => void) {
    this.#root = root;
    this.#onFocusLost = onFocusLost;
    root.addEventListener('focusin', (event) => {
      this.#lastFocused = event.composedPath()[0] as HTMLElement;
    });
    root.addEventListener('focusout', () => this.scheduleCheck());
  }

  /**
   * Call this after drawing, since not every browser fires `focusout` for a removed element.
   * The check runs in the next task, when frameworks have drawn too.
   */
  scheduleCheck(): void {
    if (!this.#lastFocused || this.#isCheckScheduled) return;
    this.#isCheckScheduled = true;
    setTimeout(() => this.#check());
  }

  #check(): void {
    this.#isCheckScheduled = false;
    const control = this.#lastFocused!;
    const isFocused = hasFocus(control);
    const isDisabled = control.matches(':disabled') || isInert(control);
    if (isFocused && !isDisabled && !control.closest('[hidden]')) return;
    this.#lastFocused = undefined;
    const isGone = isDisabled || !control.getClientRects().length;
    const { activeElement, body } = this.#root.ownerDocument!;
    if (isGone && (isFocused || activeElement === body)) this.#onFocusLost();
  }
}
