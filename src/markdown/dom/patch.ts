// A small DOM patcher. Virtual nodes live for one draw: the DOM is the only record of what was drawn.

export interface VirtualElement {
  tag: string;
  /** Only strings are set. Any other value leaves the attribute out. */
  attributes: Record<string, string | false | undefined>;
  /** The children, or a function that looks after them itself. */
  content: VirtualNode[] | ((element: HTMLElement) => void);
  /** Whether it adds to the element that was drawn just before it, instead of being a new one. */
  continues: boolean;
}

export type VirtualNode = VirtualElement | string;

/** How far drawing has come: the last child that was drawn, and how far it came inside that child. */
export interface Cursor {
  node: ChildNode;
  inner?: Cursor;
}

export function element(
  tag: string,
  attributes: VirtualElement['attributes'] = {},
  content: VirtualElement['content'] = [],
  continues = false,
): VirtualElement {
  return { tag, attributes, content, continues };
}

/**
 * Draws `nodes` in `parent` after `start`, reusing the DOM nodes that are there, and returns the new cursor.
 * What lies beyond that cursor is left for the next patch to reuse, or for `removeAfter`.
 */
export function patch(parent: Element, nodes: VirtualNode[], start?: Cursor): Cursor | undefined {
  let cursor = start;
  let remaining = nodes.length;
  for (const next of nodes) {
    remaining--;
    if (typeof next !== 'string' && next.continues && cursor && hasTag(cursor.node, next.tag)) {
      setAttributes(cursor.node, next);
      cursor = { node: cursor.node, inner: patch(cursor.node, next.content as VirtualNode[], cursor.inner) };
      continue;
    }

    removeAfter(cursor?.inner);
    const old = cursor ? cursor.node.nextSibling : parent.firstChild;
    if (typeof next === 'string') cursor = patchText(old, next);
    else if (!old && remaining > 0) cursor = { node: create(next) };
    else cursor = patchElement(old, next);

    if (!old) parent.appendChild(cursor.node);
    else if (old !== cursor.node) old.replaceWith(cursor.node);
  }
  return cursor;
}

/** Removes everything after `cursor`, at every level. */
export function removeAfter(cursor: Cursor | undefined): void {
  for (let level = cursor; level; level = level.inner) {
    while (level.node.nextSibling) level.node.nextSibling.remove();
  }
}

/** Makes `nodes` the whole content of `parent`. */
export function setChildren(parent: Element, nodes: VirtualNode[]): void {
  if (nodes.length) removeAfter(patch(parent, nodes));
  else parent.replaceChildren();
}

function hasTag(node: Node | null, tag: string): node is HTMLElement {
  return (node as Element | null)?.localName === tag;
}

function patchText(old: ChildNode | null, text: string): Cursor {
  if (!(old instanceof Text)) return { node: new Text(text) };
  const { data } = old;
  if (data !== text) {
    // Assigning `data` would collapse a selection. Replacing only the end that differs keeps it.
    let same = text.startsWith(data) ? data.length : 0;
    while (same < data.length && data[same] === text[same]) same++;
    old.replaceData(same, data.length, text.slice(same));
  }
  return { node: old };
}

function patchElement(old: ChildNode | null, next: VirtualElement): Cursor {
  const { tag, attributes, content } = next;
  const reused = hasTag(old, tag) && old.className === (attributes.class || '');
  const node = reused ? old : document.createElement(tag);
  if (reused) {
    for (const name of node.getAttributeNames()) {
      if (typeof attributes[name] !== 'string') node.removeAttribute(name);
    }
  }
  setAttributes(node, next);

  if (typeof content === 'function') content(node);
  else if (content.length) return { node, inner: patch(node, content) };
  else if (reused) node.replaceChildren();
  return { node };
}

/** A new element that no later patch continues. It needs no cursors, and its text needs no objects in script. */
function create(next: VirtualElement): HTMLElement {
  const { tag, content } = next;
  const node = document.createElement(tag);
  setAttributes(node, next);
  if (typeof content === 'function') content(node);
  else for (const child of content) node.append(typeof child === 'string' ? child : create(child));
  return node;
}

function setAttributes(node: Element, { attributes }: VirtualElement): void {
  for (const name in attributes) {
    const value = attributes[name];
    if (typeof value === 'string' && node.getAttribute(name) !== value) node.setAttribute(name, value);
  }
}
