// React adds about 140 event listeners to the container of every portal. With a portal for each card, they would be
// most of a long thread's memory. So all the cards of a chat share one portal, and each card is one element in it.
// Neither the portal's container nor those elements are ever in the document. They pass on what React does to them.

/** The chat acts on these events unless a card has cancelled them, so React has to hear them before they leave the card. */
const EVENTS_HEARD_AT_CARD = new Set(['keydown', 'dragover', 'drop']);

/** Makes the children of `card`, now and later, children of `host` instead. Removing `card` then removes them. */
function forwardChildren(card: HTMLElement, host: HTMLElement): void {
  const children = new Set(card.childNodes);
  host.append(...children);

  function insertBefore(child: ChildNode, before: Node | null = null): void {
    children.add(child);
    host.insertBefore(child, before);
  }

  function removeChild(child: ChildNode): void {
    children.delete(child);
    child.remove();
  }

  const remove = (): void => children.forEach(removeChild);
  Object.assign(card, {
    appendChild: insertBefore,
    insertBefore,
    moveBefore: insertBefore,
    removeChild,
    remove,
  });
}

/**
 * Returns the container for a chat's portal. What React draws in a card's element appears in the host that `hostOf`
 * names. React's listeners go on the chat, which the events of every card pass through.
 */
export function createCardContainer(
  chat: HTMLElement,
  hostOf: (card: HTMLElement) => HTMLElement | undefined,
): HTMLElement {
  const cardListeners: [type: string, listener: EventListener][] = [];

  function addEventListener(
    type: string,
    listener: EventListener,
    options?: boolean | AddEventListenerOptions,
  ): void {
    const isCapture = typeof options === 'object' ? options.capture : options;
    if (EVENTS_HEARD_AT_CARD.has(type) && !isCapture) cardListeners.push([type, listener]);
    else chat.addEventListener(type, listener, options);
  }

  /** Cards never change their order, so this is called once for each. */
  function addCard(card: HTMLElement): void {
    const host = hostOf(card);
    if (!host) return;
    for (const [type, listener] of cardListeners) host.addEventListener(type, listener);
    forwardChildren(card, host);
  }

  return Object.assign(chat.ownerDocument.createElement('div'), {
    addEventListener,
    appendChild: addCard,
    insertBefore: addCard,
    removeChild: (card: HTMLElement) => card.remove(),
  });
}
