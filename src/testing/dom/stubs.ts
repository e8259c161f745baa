// What the chat uses of a browser, and jsdom or happy-dom lacks. Neither lays anything out, so nothing here measures.

/** Reports every element as in view, so that the chat draws what it would keep for a reader who scrolls there. */
class AlwaysIntersecting {
  readonly root: IntersectionObserverInit['root'];
  readonly #callback: (entries: Partial<IntersectionObserverEntry>[], observer: unknown) => void;
  readonly #targets = new Set<Element>();

  constructor(callback: () => void, options?: IntersectionObserverInit) {
    this.#callback = callback;
    this.root = options?.root ?? null;
  }

  observe(target: Element): void {
    this.#targets.add(target);
    queueMicrotask(() => {
      if (!this.#targets.has(target)) return;
      this.#callback([{ target, isIntersecting: true, intersectionRatio: 1 }], this);
    });
  }

  unobserve(target: Element): void {
    this.#targets.delete(target);
  }

  disconnect(): void {
    this.#targets.clear();
  }
}

class NeverResizing {
  observe(): void {}
  unobserve(): void {}
  disconnect(): void {}
}

function neverMatching(media: string): Partial<MediaQueryList> {
  const ignore = (): void => {};
  const legacyMethods = { addListener: ignore, removeListener: ignore };
  return Object.assign(new EventTarget(), { media, matches: false }, legacyMethods);
}

/** Adds the members that `target` lacks. They can be replaced, like a browser's own. */
function addMissing(target: object, members: Record<string, unknown>): void {
  for (const [name, value] of Object.entries(members)) {
    if (Reflect.get(target, name) !== undefined) continue;
    Object.defineProperty(target, name, { value, writable: true, configurable: true });
  }
}

/** Gives each instance a value of its own, made when it is first read. */
function addMissingField(prototype: object, name: string, create: () => unknown): void {
  if (name in prototype) return;
  function set(this: object, value: unknown): void {
    Object.defineProperty(this, name, { value, writable: true, configurable: true });
  }
  function get(this: object): unknown {
    const value = create();
    set.call(this, value);
    return value;
  }
  Object.defineProperty(prototype, name, { get, set, configurable: true });
}

function stubInternals(): void {
  addMissing(HTMLElement.prototype, { attachInternals: () => ({ states: new Set() }) });
  if (typeof ElementInternals === 'undefined') return;
  addMissingField(ElementInternals.prototype, 'states', () => new Set());
}

function stubDialogs(): void {
  addMissing(HTMLDialogElement.prototype, {
    showModal(this: HTMLDialogElement) {
      this.open = true;
    },
    close(this: HTMLDialogElement) {
      if (!this.open) return;
      this.open = false;
      this.dispatchEvent(new Event('close'));
    },
  });
}

/** When a shadow root is removed with the focus in it, jsdom has no active element, and `:focus-within` throws. */
function keepActiveElement(): void {
  if (!navigator.userAgent.includes('jsdom')) return;
  Object.defineProperty(document, 'activeElement', {
    get: () => Reflect.get(Document.prototype, 'activeElement', document) ?? document.body,
    configurable: true,
  });
}

/**
 * Lets the chat run in jsdom and happy-dom. Call it once, before a chat is put into the document.
 * It adds only what is missing, so it changes nothing in a browser, and keeps any stub of your own.
 */
export function installDomStubs(): void {
  if (typeof document === 'undefined')
    throw new Error("installDomStubs needs a DOM. Set the test environment to 'jsdom' or 'happy-dom'.");
  addMissing(globalThis, {
    IntersectionObserver: AlwaysIntersecting,
    ResizeObserver: NeverResizing,
    matchMedia: neverMatching,
    CSS: {},
  });
  addMissing(document, { compatMode: 'CSS1Compat' });
  addMissing(CSS, { supports: () => false });
  addMissing(Element.prototype, { scrollIntoView() {} });
  addMissingField(ShadowRoot.prototype, 'adoptedStyleSheets', () => []);
  stubInternals();
  stubDialogs();
  keepActiveElement();
}
