import { sandboxPage } from './page.js';
import { Rpc, type Methods } from './rpc.js';
import { watchTheme, type Theme } from './theme.js';

/** Taller content scrolls inside its frame. */
export const MAX_HEIGHT = 1200;
const START_TIMEOUT = 15_000;
const NEEDS_URL = 'If the page has a Content Security Policy, it needs a sandbox-url that the policy allows.';

/** The origins that a guest may reach, in the shape of an MCP App's `_meta.ui.csp`. */
export interface Csp {
  connectDomains?: readonly string[];
  resourceDomains?: readonly string[];
  frameDomains?: readonly string[];
  baseUriDomains?: readonly string[];
}

export interface SandboxOptions {
  /** The URL of a served `sandbox.html`. Without one, the same page is given as `srcdoc`. */
  url: string | undefined;
  title: string;
  methods: Methods;
  /** The sandbox is empty and waits for `load`. This happens again when moving the chat reloads the frame. */
  onReady(): void;
  /** The theme or the frame's size may have changed. */
  onAppearanceChange(): void;
  onError(error: Error): void;
}

/** Returns the origin of a URL, unless that is opaque or the page's own. */
function crossOriginOf(url: string): string | undefined {
  const { origin } = new URL(url, document.baseURI);
  return origin === 'null' || origin === location.origin ? undefined : origin;
}

/** The page's side of two nested frames that run untrusted code, called the guest. `page.ts` is the other side. */
export class Sandbox {
  readonly frame = document.createElement('iframe');
  readonly rpc: Rpc;
  readonly theme: () => Theme;
  readonly #options: SandboxOptions;
  /** The outer frame's origin, if it is served from another one. Otherwise its origin is opaque. */
  readonly #origin: string | undefined;
  readonly #listeners = new AbortController();
  readonly #resizeObserver = new ResizeObserver(() => this.#updateAppearance());
  #startTimer: ReturnType<typeof setTimeout> | undefined;
  #started = false;
  #guestReportedHeight = false;

  /** Throws if the page's Trusted Types forbid the default frame. */
  constructor(parent: ParentNode, options: SandboxOptions) {
    this.#options = options;
    this.#origin = options.url ? crossOriginOf(options.url) : undefined;
    this.#configureFrame();
    this.rpc = new Rpc((message) => this.frame.contentWindow?.postMessage(message, this.#origin ?? '*'), {
      ...options.methods,
      'ui/notifications/sandbox-proxy-ready': () => this.#onProxyReady(),
      'ui/notifications/sandbox-navigation-blocked': () => this.#fail('It tried to leave for another page.'),
      'ui/notifications/size-changed': ({ height }) => this.#onGuestHeight(height),
    });

    const { signal } = this.#listeners;
    addEventListener('message', (event) => this.#onMessage(event), { signal });
    this.frame.addEventListener('load', () => this.#expectStart(), { signal });
    this.theme = watchTheme(parent, () => this.#updateAppearance());
    this.#resizeObserver.observe(this.frame);
    this.#hide();
    parent.append(this.frame);
  }

  /** Whether a person has just clicked or typed in the guest. The guest's own scripts cannot make this true. */
  get hasUserGesture(): boolean {
    const root = this.frame.getRootNode() as ShadowRoot;
    return root.activeElement === this.frame && navigator.userActivation.isActive;
  }

  /** Replaces the guest. Without `csp` it gets the default policy. A later `csp` can only narrow an earlier one. */
  load(html: string, csp: Csp | undefined): void {
    this.rpc.notify('ui/notifications/sandbox-resource-ready', { html, csp, title: this.frame.title });
  }

  /** Shows the frame. It has `initialHeight` until the guest reports its own. */
  show(initialHeight: number): void {
    if (!this.#guestReportedHeight && initialHeight > 0) this.#setHeight(initialHeight);
    this.frame.style.position = '';
    this.frame.style.opacity = '';
    this.frame.inert = false;
  }

  /**
   * Moves the frame, hidden, so that the guest keeps running after its card is removed.
   * Only `moveBefore` moves a frame without reloading it. In other browsers the guest ends with its card.
   */
  keepAliveIn(parent: ShadowRoot & { moveBefore?(node: Node, child: null): void }): void {
    this.frame.style.display = 'none';
    if (this.frame.isConnected && parent.isConnected) parent.moveBefore?.(this.frame, null);
  }

  close(): void {
    clearTimeout(this.#startTimer);
    this.#listeners.abort();
    this.#resizeObserver.disconnect();
    this.frame.remove();
  }

  #configureFrame(): void {
    const { frame } = this;
    const { url, title } = this.#options;
    frame.sandbox.add('allow-scripts', 'allow-forms');
    // On the page's own origin, `allow-same-origin` would undo the sandbox.
    if (this.#origin) frame.sandbox.add('allow-same-origin');
    frame.title = title;
    frame.referrerPolicy = 'no-referrer';
    try {
      if (url) frame.src = url;
      else frame.srcdoc = sandboxPage;
    } catch (cause) {
      throw new Error(`The sandbox could not be made. ${NEEDS_URL}`, { cause });
    }
  }

  #onMessage({ source, origin, data }: MessageEvent): void {
    const isFromFrame = source !== null && source === this.frame.contentWindow;
    if (isFromFrame && origin === (this.#origin ?? 'null')) void this.rpc.receive(data);
  }

  #expectStart(): void {
    clearTimeout(this.#startTimer);
    if (this.#started) return;
    const { url } = this.#options;
    const subject = url ? `The sandbox at ${url}` : 'The sandbox';
    this.#startTimer = setTimeout(() => this.#fail(`${subject} did not start. ${NEEDS_URL}`), START_TIMEOUT);
  }

  #onProxyReady(): void {
    this.#started = true;
    clearTimeout(this.#startTimer);
    this.#updateAppearance();
    this.#options.onReady();
  }

  #updateAppearance(): void {
    if (!this.#started) return;
    this.rpc.notify('ui/notifications/sandbox-scheme', { scheme: this.theme().scheme });
    this.#options.onAppearanceChange();
  }

  #onGuestHeight(height: unknown): void {
    if (typeof height !== 'number' || !(height > 0)) return;
    this.#guestReportedHeight = true;
    this.#setHeight(height);
  }

  #setHeight(height: number): void {
    this.frame.style.height = `${Math.min(Math.ceil(height), MAX_HEIGHT)}px`;
  }

  #fail(message: string): void {
    this.#hide();
    this.#options.onError(new Error(message));
  }

  /** Unlike `display: none`, this keeps the frame's width and animation frames, which a guest may need to start. */
  #hide(): void {
    this.frame.style.position = 'absolute';
    this.frame.style.opacity = '0';
    this.frame.inert = true;
  }
}
