import type { ReactiveController, ReactiveControllerHost } from 'lit';
import type { Conversation } from '../../headless/conversation.js';
import type { GenerativeHost, Installation } from '../../generative/options.js';
import { messageOf } from '../../protocol/problems.js';

const KINDS = {
  a2ui: () => import('../../generative/a2ui/index.js'),
  openGenerativeUI: () => import('../../generative/open-ui/index.js'),
  mcpApps: () => import('../../generative/mcp-apps/index.js'),
};
type Kind = keyof typeof KINDS;

/** `switches` are the options as the page gave them: `true`, `''` or an object for on, `false` for off. */
type Host = GenerativeHost & { readonly switches: Partial<Record<Kind, unknown>> };

const isOn = (value: unknown): boolean => value != null && value !== false;

/** Loads each kind of generative UI into a chat's conversation for as long as it is on. */
export class GenerativeController implements ReactiveController {
  readonly #host: Host;
  readonly #installed = new Map<Kind, Promise<Installation | undefined>>();
  #conversation?: Conversation;
  #undos: (() => void)[] = [];
  #runtimeHasA2ui?: boolean;

  constructor(chat: ReactiveControllerHost, host: Host) {
    this.#host = host;
    chat.addController(this);
  }

  hostConnected(): void {
    this.hostUpdated();
  }

  hostUpdated(): void {
    if (!this.#host.element.isConnected) return;
    this.#attach(this.#host.conversation);
    for (const loading of this.#sync()) void loading.then((installation) => installation?.refresh?.());
  }

  /** A task later, so that moving the chat loses nothing. */
  hostDisconnected(): void {
    setTimeout(() => this.#host.element.isConnected || this.#attach(undefined));
  }

  #attach(conversation: Conversation | undefined): void {
    if (conversation === this.#conversation) return;
    for (const undo of this.#undos) undo();
    for (const kind of this.#installed.keys()) this.#uninstall(kind);
    this.#conversation = conversation;
    this.#undos = conversation
      ? [
          conversation.beforeRequest(() => this.#prepare(conversation)),
          // History that the page or storage supplied may need drawing before there is any request.
          conversation.on('messages', () => {
            const hasSurface = conversation.entries.some(
              (entry) => entry.kind === 'activity' && entry.activityType === 'a2ui-surface',
            );
            if (hasSurface && !this.#installed.has('a2ui')) void this.#prepare(conversation);
          }),
        ]
      : [];
  }

  async #prepare(conversation: Conversation): Promise<object> {
    const { a2uiEnabled, a2ui } = (await conversation.info()) ?? {};
    this.#runtimeHasA2ui = a2uiEnabled && (a2ui?.agents?.includes(conversation.agentId) ?? true);
    for (const loading of this.#sync()) await (await loading)?.prepare?.();
    // This makes a runtime offer its A2UI tool though it was not set up to.
    return isOn(this.#host.switches.a2ui) ? { a2uiCatalogAvailable: true } : {};
  }

  #sync(): Promise<Installation | undefined>[] {
    for (const kind of Object.keys(KINDS) as Kind[]) {
      const wanted = isOn(this.#host.switches[kind] ?? (kind === 'a2ui' && this.#runtimeHasA2ui));
      if (!wanted || !this.#conversation) this.#uninstall(kind);
      else if (!this.#installed.has(kind)) this.#install(kind);
    }
    return [...this.#installed.values()];
  }

  #install(kind: Kind): void {
    const loading: Promise<Installation | undefined> = KINDS[kind]().then(
      ({ install }) => (this.#installed.get(kind) === loading ? install(this.#host) : undefined),
      (error: unknown) =>
        void this.#conversation?.report(
          'generative-ui-failed',
          `${kind} did not load: ${messageOf(error)}`,
          error,
        ),
    );
    this.#installed.set(kind, loading);
  }

  #uninstall(kind: Kind): void {
    void this.#installed.get(kind)?.then((installation) => installation?.undos.forEach((undo) => undo()));
    this.#installed.delete(kind);
  }
}
