import { nothing, render as renderTemplate, type RootPart } from 'lit';
import type { Mountable, Render } from '../../core/registry/types.js';

/** What a renderer is given. */
export interface RendererData {
  /** The property through which a custom element gets `props`. */
  property: string;
  props: unknown;
  /** What a function or a framework's component gets. */
  input: unknown;
}

type Update = RendererData & { render: Render<never> };
type ElementType = string | (new () => HTMLElement);

const isElementType = (render: Render<never>): render is ElementType =>
  typeof render === 'string' || (typeof render === 'function' && render.prototype instanceof HTMLElement);

const isTemplateFunction = (render: Render<never>): render is (input: never) => unknown =>
  typeof render === 'function' && !isElementType(render);

/** Calls the function of each update, so a new function that returns the same template keeps its nodes. */
const templateMountable: Mountable<Update> = {
  mount(host) {
    // Lit keeps its state on this marker, which leaves the host clean for another kind of renderer.
    const renderBefore = host.appendChild(new Comment());
    let part: RootPart | undefined;
    return {
      update({ render, input }) {
        const template = (render as (input: unknown) => unknown)(input);
        part = renderTemplate(template ?? nothing, host, { renderBefore });
      },
      destroy() {
        part?.setConnected(false);
        host.replaceChildren();
      },
    };
  },
};

const elementMountable = (type: ElementType): Mountable<Update> => ({
  mount(host, fail) {
    const element: HTMLElement & { updateComplete?: Promise<unknown> } =
      typeof type === 'string' ? document.createElement(type) : new type();
    let latest: Update | undefined;
    const update = (data: Update): void => {
      latest = data;
      Object.assign(element, { [data.property]: data.props });
      if (!element.parentNode) host.append(element);
      // A Lit element renders later, and reports an error only through this promise.
      element.updateComplete?.catch((error: unknown) => {
        if (data === latest) fail(error);
      });
    };
    if (!customElements.get(element.localName)) {
      // A property that was set before the upgrade hides the class's setter, so it is set again.
      const onUpgrade = (): void => {
        if (!latest) return;
        Reflect.deleteProperty(element, latest.property);
        update(latest);
      };
      customElements.whenDefined(element.localName).then(onUpgrade).catch(fail);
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

const frameworkMountable = (mountable: Mountable<never>): Mountable<Update> => ({
  mount(host, fail) {
    const mounted = mountable.mount(host, fail);
    return { update: ({ input }) => mounted.update(input as never), destroy: () => mounted.destroy() };
  },
});

function toMountable(render: Render<never>): Mountable<Update> {
  if (isElementType(render)) return elementMountable(render);
  return isTemplateFunction(render) ? templateMountable : frameworkMountable(render);
}

/** Runs a renderer of any kind in one element. It mounts again only when it is given another renderer. */
export class Mount {
  readonly #host: HTMLElement;
  readonly #onError: (error: unknown) => void;
  /** Identifies what is mounted. All template functions count as one renderer. */
  #identity?: unknown;
  #mounted?: ReturnType<Mountable<Update>['mount']>;

  /** `onError` gets every error of the renderer, during `update` or after it. */
  constructor(host: HTMLElement, onError: (error: unknown) => void) {
    this.#host = host;
    this.#onError = onError;
  }

  update(render: Render<never>, { property, props, input }: RendererData): void {
    const identity = isTemplateFunction(render) ? templateMountable : render;
    if (identity !== this.#identity) this.destroy();
    this.#identity = identity;
    try {
      this.#mounted ??= toMountable(render).mount(this.#host, (error) => {
        if (identity === this.#identity) this.#onError(error);
      });
      this.#mounted.update({ render, property, props, input });
    } catch (error) {
      this.#onError(error);
    }
  }

  destroy(): void {
    const mounted = this.#mounted;
    this.#mounted = undefined;
    this.#identity = undefined;
    try {
      mounted?.destroy();
    } catch (error) {
      this.#onError(error);
    }
  }
}
