import type { TurnPart } from '../../core/view-model/types.js';
import type { Settings } from '../settings.js';

/** Draws one part of a turn, for as long as the part's key is in the transcript. */
export interface PartView<Part extends TurnPart = TurnPart> {
  readonly node: HTMLElement;
  /** Called with the first version of the part, and whenever the part or the settings have changed. */
  show(part: Part, settings: Settings): void;
  /** Renderers were registered or removed. */
  registryChanged?(): void;
  /** Called once, after `node` has been removed. */
  destroy?(): void;
}

interface Lease {
  view: PartView;
  type: TurnPart['type'];
  /** The list that shows the view. It is `undefined` from the view's release until the next sweep. */
  owner: object | undefined;
}

/**
 * Holds the views of all parts in a transcript, by key. A list only borrows a view. A part that moves to another
 * list during a paint therefore keeps its view, and a page's card keeps its nodes.
 */
export class PartPool {
  readonly #createView: (part: TurnPart) => PartView;
  readonly #leases = new Map<string, Lease>();
  readonly #released = new Set<string>();
  /** The control that had the focus when its view was taken off the page, until the next sweep. */
  #focus?: { key: string; control: HTMLElement };

  constructor(createView: (part: TurnPart) => PartView) {
    this.#createView = createView;
  }

  has(key: string): boolean {
    return this.#leases.has(key);
  }

  /** Whether a person has the focus in a part's view, or has opened something in it. */
  isInUse(key: string): boolean {
    const node = this.#leases.get(key)?.view.node;
    return this.#focus?.key === key || !!node?.matches(':focus-within, :has(details[open])');
  }

  /** Returns the view of a part, which `owner` shows from now on. */
  acquire(part: TurnPart, owner: object): PartView {
    const lease = this.#leases.get(part.key);
    if (lease?.type === part.type) {
      if (lease.owner !== owner) this.#noteFocus(part.key, lease.view);
      lease.owner = owner;
      return lease.view;
    }
    this.#destroy(part.key);
    const view = this.#createView(part);
    this.#leases.set(part.key, { view, type: part.type, owner });
    return view;
  }

  /** Takes a view off the page, unless another list has acquired it in the meantime. */
  release(key: string, owner: object): void {
    const lease = this.#leases.get(key);
    if (lease?.owner !== owner) return;
    lease.owner = undefined;
    this.#noteFocus(key, lease.view);
    lease.view.node.remove();
    this.#released.add(key);
  }

  /** Destroys the released views that no list has acquired. Call it at the end of a paint. */
  sweep(): void {
    for (const key of this.#released) {
      if (!this.#leases.get(key)?.owner) this.#destroy(key);
    }
    this.#released.clear();
    // Moving a node drops its focus.
    this.#focus?.control.focus({ preventScroll: true });
    this.#focus = undefined;
  }

  registryChanged(): void {
    for (const { view } of this.#leases.values()) view.registryChanged?.();
  }

  #noteFocus(key: string, { node }: PartView): void {
    if (!node.matches(':focus-within')) return;
    let control = node.ownerDocument.activeElement;
    while (control?.shadowRoot?.activeElement) control = control.shadowRoot.activeElement;
    if (control instanceof HTMLElement) this.#focus = { key, control };
  }

  #destroy(key: string): void {
    const view = this.#leases.get(key)?.view;
    this.#leases.delete(key);
    view?.node.remove();
    view?.destroy?.();
  }
}
