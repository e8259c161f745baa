/** A description of an element. Shapes live for one draw: the DOM is the only record of what was drawn. */
export interface ElementShape {
  tag: string;
  attributes: Record<string, string | false | null | undefined>;
  /** The children, or a function that looks after them itself. */
  content: Shape[] | ((element: HTMLElement) => void);
  /** Whether it adds to the element drawn just before it, instead of being a new one. */
  continues?: boolean;
}

export type Shape = ElementShape | string;

/** How far drawing has come: the last child drawn, and how far it came inside that child. */
export interface Mark {
  node: ChildNode;
  inner?: Mark;
}

export function shape(
  tag: string,
  attributes: ElementShape['attributes'] = {},
  content: ElementShape['content'] = [],
  continues?: boolean,
): ElementShape {
  return { tag, attributes, content, continues };
}

/**
 * Draws `shapes` in `parent` after `mark`, reusing the nodes that are there, and returns the new mark.
 * What lies beyond that mark is left for the next draw to reuse, or for `trim` to remove.
 */
export function draw(parent: Element, shapes: Shape[], mark?: Mark): Mark | undefined {
  let left = shapes.length;
  for (const next of shapes) {
    left--;
    if (typeof next !== 'string' && next.continues && mark && fits(mark.node, next)) {
      setAttributes(mark.node, next);
      mark = { node: mark.node, inner: draw(mark.node, next.content as Shape[], mark.inner) };
      continue;
    }
    trim(mark?.inner);
    const old = mark ? mark.node.nextSibling : parent.firstChild;
    if (typeof next === 'string') mark = drawText(old, next);
    else mark = !old && left ? { node: build(next) } : drawElement(old, next);
    if (!old) parent.appendChild(mark.node);
    else if (old !== mark.node) old.replaceWith(mark.node);
  }
  return mark;
}

/** Removes everything after `mark`, at every level. */
export function trim(mark: Mark | undefined): void {
  for (; mark; mark = mark.inner) while (mark.node.nextSibling) mark.node.nextSibling.remove();
}

/** Makes `shapes` the whole content of `parent`. */
export function fill(parent: Element, shapes: Shape[]): void {
  if (shapes.length) trim(draw(parent, shapes));
  else parent.replaceChildren();
}

function fits(node: Node | null, { tag }: ElementShape): node is HTMLElement {
  return (node as Element | null)?.localName === tag;
}

function drawText(old: ChildNode | null, text: string): Mark {
  if (!(old instanceof Text)) return { node: new Text(text) };
  const { data } = old;
  if (data !== text) {
    // Assigning `data` would collapse a selection; replacing only the end that differs keeps it.
    let same = text.startsWith(data) ? data.length : 0;
    while (same < data.length && data[same] === text[same]) same++;
    old.replaceData(same, data.length, text.slice(same));
  }
  return { node: old };
}

function drawElement(old: ChildNode | null, next: ElementShape): Mark {
  const { tag, attributes, content } = next;
  const reused = fits(old, next) && old.className === (attributes.class || '');
  const node = reused ? old : document.createElement(tag);
  if (reused)
    for (const name of node.getAttributeNames())
      if (typeof attributes[name] !== 'string') node.removeAttribute(name);
  setAttributes(node, next);
  if (typeof content === 'function') content(node);
  else if (content.length) return { node, inner: draw(node, content) };
  else if (reused) node.replaceChildren();
  return { node };
}

/** A new element that no later draw continues, so it needs no marks, and its text no objects in script. */
function build(next: ElementShape): HTMLElement {
  const { tag, content } = next;
  const element = document.createElement(tag);
  setAttributes(element, next);
  if (typeof content === 'function') content(element);
  else for (const child of content) element.append(typeof child === 'string' ? child : build(child));
  return element;
}

function setAttributes(element: Element, { attributes }: ElementShape): void {
  for (const name in attributes) {
    const value = attributes[name];
    if (typeof value === 'string' && element.getAttribute(name) !== value) element.setAttribute(name, value);
  }
}
