// Reads a chat as it is composed for the screen: through its shadow root, and through its slots into the cards.

/** The elements that continue a line of text. Every other one separates words. */
const INLINE_TAGS = new Set('a abbr b code del em i kbd mark s slot span strong sub sup u'.split(' '));

const isElement = (node: Node): node is Element => node.nodeType === Node.ELEMENT_NODE;
const isShown = (node: Node): boolean =>
  !isElement(node) || !node.matches('[hidden], dialog:not([open]), style, script');

function composedChildren(element: Element): Node[] {
  if (element.shadowRoot) return [...element.shadowRoot.childNodes];
  if (element.matches('details:not([open])'))
    return [...element.children].filter(({ localName }) => localName === 'summary');
  const assigned = element.localName === 'slot' ? (element as HTMLSlotElement).assignedNodes() : [];
  return assigned.length ? assigned : [...element.childNodes];
}

const shownChildren = (element: Element): Node[] => composedChildren(element).filter(isShown);

/** The elements below `root` that match, in the order in which they are shown. Those that match `skip` are left out whole. */
export function findShown(root: Element, selector: string, skip?: string): Element[] {
  return shownChildren(root)
    .filter(isElement)
    .filter((child) => !skip || !child.matches(skip))
    .flatMap((child) => [...(child.matches(selector) ? [child] : []), ...findShown(child, selector, skip)]);
}

function rawText(node: Node, skip: string | undefined): string {
  if (node.nodeType === Node.TEXT_NODE) return node.textContent ?? '';
  if (!isElement(node) || (skip && node.matches(skip))) return '';
  const text = shownChildren(node)
    .map((child) => rawText(child, skip))
    .join('');
  return INLINE_TAGS.has(node.localName) ? text : ` ${text} `;
}

/** The words that an element shows, with single spaces between them. */
export const shownText = (element: Element, skip?: string): string =>
  rawText(element, skip).replace(/\s+/g, ' ').trim();

/** What a person would call a button or a field. */
export function nameOf(control: Element): string {
  const label = (control as HTMLInputElement).labels?.[0];
  const ownName =
    control.getAttribute('aria-label') || shownText(label ?? control, 'input, textarea, select');
  return ownName || control.getAttribute('placeholder') || control.getAttribute('title') || '';
}
