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
  /** A served `sandbox.html`. Without one, the same page is given as `srcdoc`. */
  url: string | undefined;
  title: string;
  methods: Methods;
  /** The sandbox is empty and waits for `load`: at first, and again when moving the chat has reloaded it. */
  onReady(): void;
  /** The theme or the width may have changed. */
  onRestyle(): void;
  onError(error: Error): void;
}

/** The page's side of two nested frames that run untrusted code. `page.ts` is the other side. */
export class Sandbox {
  readonly frame = document.createElement('iframe');
  readonly rpc: Rpc;
  readonly theme: () => Theme;
  readonly #closed = new AbortController();
  readonly #resizes: ResizeObserver;
  #startTimer: ReturnType<typeof setTimeout> | undefined;
  #started = false;
  #measured = false;

  /** Throws if the page's Trusted Types forbid the default frame. */
  constructor(root: ShadowRoot, { url, title, methods, onReady, onRestyle, onError }: SandboxOptions) {
    const { frame } = this;
    const origin = url && new URL(url, document.baseURI).origin;
    // On the page's own origin, `allow-same-origin` would undo the sandbox.
    const foreign = origin && origin !== 'null' && origin !== location.origin ? origin : undefined;
    frame.setAttribute('sandbox', `allow-scripts allow-forms${foreign ? ' allow-same-origin' : ''}`);
    frame.title = title;
    frame.referrerPolicy = 'no-referrer';
    try {
      if (url) frame.src = url;
      else frame.srcdoc = sandboxPage;
    } catch (cause) {
      throw new Error(`The sandbox could not be made. ${NEEDS_URL}`, { cause });
    }

    const restyle = (): void => {
      if (!this.#started) return;
      this.rpc.notify('ui/notifications/sandbox-scheme', { scheme: this.theme().scheme });
      onRestyle();
    };
    this.rpc = new Rpc((message) => frame.contentWindow?.postMessage(message, foreign ?? '*'), {
      ...methods,
      'ui/notifications/sandbox-proxy-ready': () => {
        this.#started = true;
        clearTimeout(this.#startTimer);
        restyle();
        onReady();
      },
      'ui/notifications/sandbox-navigation-blocked': () => {
        this.#conceal();
        onError(new Error('It tried to leave for another page.'));
      },
      'ui/notifications/size-changed': ({ height }) => {
        if (this.#resize(height)) this.#measured = true;
      },
    });

    const { signal } = this.#closed;
    const receive = (event: MessageEvent): void => {
      const isOwn =
        event.source && event.source === frame.contentWindow && event.origin === (foreign ?? 'null');
      if (isOwn) void this.rpc.receive(event.data);
    };
    const expectStart = (): void => {
      clearTimeout(this.#startTimer);
      if (this.#started) return;
      this.#startTimer = setTimeout(() => {
        this.#conceal();
        onError(new Error(`The sandbox${url ? ` at ${url}` : ''} did not start. ${NEEDS_URL}`));
      }, START_TIMEOUT);
    };
    addEventListener('message', receive, { signal });
    frame.addEventListener('load', expectStart, { signal });

    this.theme = watchTheme(root, restyle);
    this.#resizes = new ResizeObserver(restyle);
    this.#resizes.observe(frame);
    this.#conceal();
    root.append(frame);
  }

  /** Whether a person has just clicked or typed in the guest. Its own scripts cannot bring that about. */
  get inUse(): boolean {
    const root = this.frame.getRootNode() as ShadowRoot;
    return root.activeElement === this.frame && navigator.userActivation.isActive;
  }

  /** Replaces the guest. A later `csp` can only narrow an earlier one. */
  load(html: string, csp: Csp | undefined): void {
    this.rpc.notify('ui/notifications/sandbox-resource-ready', { html, csp, title: this.frame.title });
  }

  /** Shows the frame, at this height until the guest has told its own. */
  reveal(height: number): void {
    if (!this.#measured) this.#resize(height);
    this.frame.style.position = this.frame.style.opacity = '';
    this.frame.inert = false;
  }

  /** Keeps the guest running out of sight while its card is removed. Without `moveBefore`, it goes with the card. */
  park(place: ShadowRoot & { moveBefore?(node: Node, child: null): void }): void {
    this.frame.style.display = 'none';
    if (this.frame.isConnected && place.isConnected) place.moveBefore?.(this.frame, null);
  }

  close(): void {
    clearTimeout(this.#startTimer);
    this.#closed.abort();
    this.#resizes.disconnect();
    this.frame.remove();
  }

  #resize(height: unknown): boolean {
    const isValid = typeof height === 'number' && height > 0;
    if (isValid) this.frame.style.height = `${Math.min(Math.ceil(height), MAX_HEIGHT)}px`;
    return isValid;
  }

  /** The frame keeps its width and its animation frames, which a guest may need in order to start. */
  #conceal(): void {
    Object.assign(this.frame.style, { position: 'absolute', opacity: '0' });
    this.frame.inert = true;
  }
}
