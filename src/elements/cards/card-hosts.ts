import { create } from '../shared/dom.js';

const SLOT_PREFIX = 'card-';

/**
 * The chat's light-DOM children, one for each renderer of the page. They are never moved, because that would
 * drop their focus and reload their frames. Slots in the shadow root put them in order.
 */
export class CardHosts {
  readonly #chat: HTMLElement;
  readonly #hosts = new Set<Node>();
  #count = 0;
  /** The child that new hosts go before. Without one, they go last. */
  #insertionPoint: Node | null = null;

  constructor(chat: HTMLElement) {
    this.#chat = chat;
    // A framework that believes it owns the chat's children may remove them, so they are put back.
    new MutationObserver((records) => {
      for (const node of records.flatMap((record) => [...record.removedNodes])) {
        if (this.#hosts.has(node) && !node.parentNode) chat.append(node);
      }
    }).observe(chat, { childList: true });
  }

  /** Adds a host that is shown in `slot`. */
  add(slot: HTMLSlotElement): HTMLElement {
    slot.name = this.newSlotName();
    return this.addForSlot(slot.name, 'div');
  }

  newSlotName(): string {
    this.#count++;
    return SLOT_PREFIX + this.#count;
  }

  /** Adds a host that is shown in whichever slot has this name. */
  addForSlot(name: string, tag: 'div' | 'span'): HTMLElement {
    const host = create(tag, '');
    host.slot = name;
    this.#hosts.add(host);
    const next = this.#insertionPoint?.parentNode ? this.#insertionPoint : null;
    this.#chat.insertBefore(host, next);
    return host;
  }

  /**
   * Puts the hosts that `draw` adds ahead of the others. A long thread is drawn from its end, and this keeps its
   * hosts in reading order. It is faster too, because a browser looks for a new slot's host from the first child on.
   */
  addAhead(draw: () => void): void {
    this.#insertionPoint = this.#chat.querySelector(`:scope > [slot^="${SLOT_PREFIX}"]`);
    try {
      draw();
    } finally {
      this.#insertionPoint = null;
    }
  }

  remove(host: HTMLElement): void {
    this.#hosts.delete(host);
    host.remove();
  }
}
