import { nothing, render as renderTemplate, type RootPart } from 'lit';
import type { Card } from '../../core/cards.js';
import type { Mountable, Render } from '../../core/registry/types.js';

type Template = (input: unknown) => unknown;
type ElementType = string | (new () => HTMLElement);

const isElementType = (render: Render<never>): render is ElementType =>
  typeof render === 'string' || (typeof render === 'function' && render.prototype instanceof HTMLElement);

/** Calls whichever function the card has now, so a new one that gives the same template keeps its nodes. */
const templates: Mountable<Card> = {
  mount(host) {
    // Lit keeps its state on this marker, which leaves the host clean for another kind of renderer.
    const renderBefore = host.appendChild(new Comment());
    let part: RootPart | undefined;
    return {
      update({ render, input }) {
        part = renderTemplate((render as Template)(input) ?? nothing, host, { renderBefore });
      },
      destroy() {
        part?.setConnected(false);
        host.replaceChildren();
      },
    };
  },
};

const fromElement = (type: ElementType): Mountable<Card> => ({
  mount(host, fail) {
    const element: HTMLElement & { updateComplete?: Promise<unknown> } =
      typeof type === 'string' ? document.createElement(type) : new type();
    let latest: Card | undefined;
    const update = (card: Card): void => {
      Object.assign(element, { [card.property]: (latest = card).props });
      if (!element.parentNode) host.append(element);
      // A Lit element draws later, and this is the only place where its throw can be heard.
      element.updateComplete?.catch((error: unknown) => card === latest && fail(error));
    };
    if (!customElements.get(element.localName)) {
      // Props that were set before the upgrade hide the class's own setter.
      const upgraded = (): void => {
        if (!latest) return;
        Reflect.deleteProperty(element, latest.property);
        update(latest);
      };
      customElements.whenDefined(element.localName).then(upgraded).catch(fail);
    }
    return {
      update,
      destroy() {
        latest = undefined;
        element.remove();
      },
    };
  },
});

const fromMountable = (mountable: Mountable<never>): Mountable<Card> => ({
  mount(host, fail) {
    const mounted = mountable.mount(host, fail);
    return { update: (card) => mounted.update(card.input as never), destroy: () => mounted.destroy() };
  },
});

/** Runs a host's renderer, of whatever kind, in one element for as long as that renderer stays the same. */
export class Mount {
  #source?: Render<never> | Mountable<Card>;
  #mounted?: ReturnType<Mountable<Card>['mount']>;

  /** `fail` hears of every error of the renderer, during `update` or after it. */
  constructor(
    readonly host: HTMLElement,
    private readonly fail: (error: unknown) => void,
  ) {}

  update(card: Card, render: Render<never>): void {
    const isElement = isElementType(render);
    const source = !isElement && typeof render === 'function' ? templates : render;
    if (source !== this.#source) this.destroy();
    this.#source = source;
    try {
      this.#mounted ??= (
        isElement ? fromElement(render) : typeof render === 'function' ? templates : fromMountable(render)
      ).mount(this.host, (error) => source === this.#source && this.fail(error));
      this.#mounted.update(card);
    } catch (error) {
      this.fail(error);
    }
  }

  destroy(): void {
    const mounted = this.#mounted;
    this.#mounted = this.#source = undefined;
    try {
      mounted?.destroy();
    } catch (error) {
      this.fail(error);
    }
  }
}
