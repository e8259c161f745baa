import { create } from '../shared/dom.js';

/**
 * The chat's light-DOM children, one for each renderer of the page. They are only ever appended, because moving
 * a node drops its focus and reloads its frames. Slots in the shadow root put them in order.
 */
export class CardHosts {
  readonly #chat: HTMLElement;
  readonly #hosts = new Set<Node>();
  #count = 0;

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
    return `card-${this.#count}`;
  }

  /** Adds a host that is shown in whichever slot has this name. */
  addForSlot(name: string, tag: 'div' | 'span'): HTMLElement {
    const host = create(tag, '');
    host.slot = name;
    this.#hosts.add(host);
    this.#chat.append(host);
    return host;
  }

  remove(host: HTMLElement): void {
    this.#hosts.delete(host);
    host.remove();
  }
}
