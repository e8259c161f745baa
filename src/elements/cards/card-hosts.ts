import { create } from '../shared/controls.js';

/**
 * The chat's light-DOM children, one for each card that a host draws. They are only ever appended, since moving a
 * node takes its focus and reloads its frames. Their slots put them in order.
 */
export class CardHosts {
  readonly #hosts = new Set<Node>();
  #count = 0;

  constructor(private readonly chat: HTMLElement) {
    // A framework that takes the chat's children for its own may wipe them.
    new MutationObserver((records) => {
      for (const node of records.flatMap((record) => [...record.removedNodes])) {
        if (this.#hosts.has(node) && !node.parentNode) chat.append(node);
      }
    }).observe(chat, { childList: true });
  }

  /** Adds a host that is shown in `slot`. */
  add(slot: HTMLSlotElement): HTMLElement {
    const host = create('div', '');
    host.slot = slot.name = `card-${++this.#count}`;
    this.#hosts.add(host);
    return this.chat.appendChild(host);
  }

  remove(host: HTMLElement): void {
    this.#hosts.delete(host);
    host.remove();
  }
}
