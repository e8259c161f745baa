import type { ReactiveController, ReactiveControllerHost } from 'lit';
import type { RunOptions } from '../../core/props.js';
import type { Entry } from '../../core/transcript/entries.js';
import type { GenerativeHost, Installation } from '../../generative/options.js';
import type { Conversation } from '../../headless/conversation.js';
import { messageOf } from '../../protocol/problems.js';
import { failedModules, LazyModule } from '../../util/lazy-module.js';
import type { SharedOptions } from '../context.js';
import { isOn } from '../options.js';

/** The kinds of generative UI, each under the name of the option that turns it on. */
const MODULES = {
  a2ui: new LazyModule(() => import('../../generative/a2ui/index.js')),
  openGenerativeUI: new LazyModule(() => import('../../generative/open-ui/index.js')),
  mcpApps: new LazyModule(() => import('../../generative/mcp-apps/index.js')),
};
type Kind = keyof typeof MODULES;

/** Resolves to `undefined` if the kind did not load, or was turned off while it was loading. */
type Installing = Promise<Installation | undefined>;

const isA2uiSurface = (entry: Entry): boolean =>
  entry.kind === 'activity' && entry.activityType === 'a2ui-surface';

/** Keeps each kind of generative UI installed in a chat's conversation for as long as its option is on. */
export class GenerativeController implements ReactiveController {
  readonly #host: GenerativeHost;
  readonly #installed = new Map<Kind, Installing>();
  readonly #failed = new Set<Kind>();
  #conversation?: Conversation;
  #subscriptions: (() => void)[] = [];
  #runtimeHasA2ui?: boolean;

  constructor(chat: ReactiveControllerHost, host: GenerativeHost) {
    this.#host = host;
    chat.addController(this);
  }

  hostConnected(): void {
    this.hostUpdated();
  }

  hostUpdated(): void {
    if (!this.#host.element.isConnected) return;
    this.#attach(this.#host.conversation);
    for (const installing of this.#sync()) void installing.then((installation) => installation?.refresh?.());
  }

  hostDisconnected(): void {
    // A chat that is only being moved is back before the next task, and keeps what is installed.
    setTimeout(() => {
      if (!this.#host.element.isConnected) this.#attach(undefined);
    });
  }

  get #options(): SharedOptions {
    return this.#host.conversation.options;
  }

  #attach(conversation: Conversation | undefined): void {
    if (conversation === this.#conversation) return;
    for (const unsubscribe of this.#subscriptions.splice(0)) unsubscribe();
    for (const kind of this.#installed.keys()) this.#uninstall(kind);
    this.#conversation = conversation;
    if (!conversation) return;
    this.#subscriptions = [
      conversation.beforeRequest((request) => this.#prepare(conversation, request)),
      // History from the page or from storage may hold a surface before there has been any request.
      conversation.on('messages', () => {
        if (this.#installed.has('a2ui')) return;
        if (conversation.entries.some(isA2uiSurface)) void this.#prepare(conversation);
      }),
    ];
  }

  /** Installs what the next request needs, and returns the `forwardedProps` to add to it. */
  async #prepare(conversation: Conversation, request?: RunOptions): Promise<object> {
    const { a2uiEnabled, a2ui } = (await conversation.info()) ?? {};
    this.#runtimeHasA2ui = a2uiEnabled && (a2ui?.agents?.includes(conversation.agentId) ?? true);
    // A request is the next need for a kind that did not load.
    for (const kind of this.#failed) this.#uninstall(kind);
    const forwardedProps: Record<string, unknown> = {};
    for (const installing of this.#sync()) {
      const installation = await installing;
      Object.assign(forwardedProps, await installation?.prepare?.(request));
    }
    // This makes a runtime offer its A2UI tool even if it was not configured to.
    if (isOn(this.#options.a2ui)) forwardedProps.a2uiCatalogAvailable = true;
    return forwardedProps;
  }

  #isWanted(kind: Kind): boolean {
    const byDefault = kind === 'a2ui' && this.#runtimeHasA2ui;
    return !!this.#conversation && isOn(this.#options[kind] ?? byDefault);
  }

  /** Installs the kinds that are on, and uninstalls the others. */
  #sync(): Installing[] {
    for (const kind of Object.keys(MODULES) as Kind[]) {
      if (!this.#isWanted(kind)) this.#uninstall(kind);
      else if (!this.#installed.has(kind)) this.#install(kind);
    }
    return [...this.#installed.values()];
  }

  #install(kind: Kind): void {
    const installing: Installing = MODULES[kind].load().then((module) => {
      if (this.#installed.get(kind) !== installing) return undefined;
      if (!module) this.#loadFailed(kind);
      return module?.install(this.#host);
    });
    this.#installed.set(kind, installing);
  }

  #loadFailed(kind: Kind): void {
    const error = failedModules.errors.get(MODULES[kind]);
    this.#failed.add(kind);
    this.#conversation?.report('generative-ui-failed', `${kind} did not load: ${messageOf(error)}`, error);
    const reinstall = (): void => {
      this.#uninstall(kind);
      this.hostUpdated();
    };
    MODULES[kind].get(reinstall, this);
  }

  #uninstall(kind: Kind): void {
    void this.#installed.get(kind)?.then((installation) => installation?.undos.forEach((undo) => undo()));
    this.#installed.delete(kind);
    this.#failed.delete(kind);
    MODULES[kind].cancel(this);
  }
}
