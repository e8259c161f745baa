import { create, hasFocus } from '../shared/dom.js';

/** These show above the panel, or speak without showing, so they go on working. */
const STAYS_ACTIVE = 'dialog, [popover], [aria-live], [role=status], [role=alert], [inert]';

/** The element that holds a node on the screen: its slot, its parent, or the host of its shadow root. */
const containerOf = (node: Element): Element | undefined =>
  node.assignedSlot ?? node.parentElement ?? (node.parentNode as ShadowRoot | null)?.host;

/** All of the page but `chat` and what holds it. */
function restOfPage(chat: Element): Element[] {
  const path: Element[] = [];
  for (let node: Element | undefined = chat; node && node !== document.body; node = containerOf(node)) {
    path.push(node);
  }
  const siblings = new Set(path.flatMap((node) => [...node.parentNode!.children]));
  return [...siblings].filter((node) => !path.includes(node) && !node.matches(STAYS_ACTIVE));
}

/** What an element shows inside itself: its shadow root's content, what is slotted into it, or its children. */
function contentsOf(node: Element): Element[] {
  const slotted = node instanceof HTMLSlotElement ? node.assignedElements() : [];
  return slotted.length ? slotted : [...(node.shadowRoot ?? node).children];
}

/** Focuses the first or the last control in `node`, the page's own included. Returns whether there was one. */
function focusEnd(node: Element, end: 'first' | 'last'): boolean {
  if (node.matches('[inert], [hidden]')) return false;
  const contents = contentsOf(node);
  if (end === 'last') contents.reverse();
  if (contents.some((child) => focusEnd(child, end))) return true;
  if (!(node instanceof HTMLElement) || node.tabIndex < 0) return false;
  // A control that is disabled or not displayed refuses the focus.
  node.focus();
  return hasFocus(node);
}

/** An invisible stop for the Tab key, which passes the focus on to one end of the panel. */
function focusGuard(panel: HTMLElement, end: 'first' | 'last'): HTMLElement {
  const guard = create('span', 'focus-guard');
  guard.tabIndex = 0;
  guard.addEventListener('focus', () => focusEnd(panel, end));
  return guard;
}

/** Makes the page behind a panel inert and still, and keeps Tab inside, until the returned function is called. */
function makeModal(panel: HTMLElement): () => void {
  const chat = (panel.getRootNode() as ShadowRoot).host;
  const covered = restOfPage(chat);
  for (const element of covered) element.setAttribute('inert', '');

  const guards = [focusGuard(panel, 'last'), focusGuard(panel, 'first')] as const;
  panel.before(guards[0]);
  panel.after(guards[1]);
  panel.setAttribute('aria-modal', 'true');

  const { style } = document.documentElement;
  const { overflowX, overflowY } = style;
  style.overflow = 'hidden';

  return () => {
    for (const element of covered) element.removeAttribute('inert');
    for (const guard of guards) guard.remove();
    panel.removeAttribute('aria-modal');
    Object.assign(style, { overflowX, overflowY });
  };
}

/** The panels that fill the window. Only the last is modal, because two would make each other inert. */
const filling = new Set<HTMLElement>();
let endModal: (() => void) | undefined;

function setFilling(panel: HTMLElement, fillsWindow: boolean): void {
  if (fillsWindow === filling.has(panel)) return;
  if (fillsWindow) filling.add(panel);
  else filling.delete(panel);
  endModal?.();
  const last = [...filling].at(-1);
  endModal = last && makeModal(last);
}

/**
 * Keeps an open panel modal whenever it is as wide as the window, until the returned function is called.
 * The width is measured, because the page's CSS can change it. `onModal` is called each time it becomes modal.
 */
export function modalWhileFilling(panel: HTMLElement, onModal: () => void): () => void {
  const measure = (): void => {
    const wasFilling = filling.has(panel);
    setFilling(panel, panel.offsetWidth > 0 && panel.offsetWidth >= document.documentElement.clientWidth);
    if (filling.has(panel) && !wasFilling) onModal();
  };
  const observer = new ResizeObserver(measure);
  observer.observe(panel);
  addEventListener('resize', measure);
  measure();
  return () => {
    observer.disconnect();
    removeEventListener('resize', measure);
    setFilling(panel, false);
  };
}
