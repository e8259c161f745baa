import type { ActivityProps } from '../../core/props.js';
import { isObject, type JsonObject } from '../../util/json.js';
import { Container } from '../container.js';
import { label } from '../labels.js';
import type { GenerativeHost } from '../options.js';
import type { MessageRateLimit } from '../sandbox/message-rate-limit.js';
import { App } from './app.js';
import { appWindowStyles } from './app-window.js';
import type { RequestPool } from './request-pool.js';
import { McpServer } from './server.js';

/** The limits that all apps of one chat share. */
export interface AppLimits {
  requests: RequestPool;
  messages: MessageRateLimit;
}

const isSameApp = (a: JsonObject, b: JsonObject): boolean =>
  a.resourceUri === b.resourceUri && a.serverHash === b.serverHash;

/** The card of one `mcp-apps` activity. It reads the resource that the activity names, and runs it as an `App`. */
export class AppView {
  readonly #host: GenerativeHost;
  readonly #container: Container;
  readonly #limits: AppLimits;
  #props: ActivityProps | undefined;
  #server: McpServer | undefined;
  #app: App | undefined;

  constructor(host: GenerativeHost, parent: HTMLElement, limits: AppLimits) {
    this.#host = host;
    this.#container = new Container(host, parent, appWindowStyles);
    this.#limits = limits;
  }

  update(props: ActivityProps): void {
    const previous = this.#props;
    this.#props = props;
    if (previous && isSameApp(previous.content, props.content)) this.#app?.setToolCall(props.content);
    else void this.#load();
  }

  destroy(): void {
    void this.#unload();
    this.#container.remove();
  }

  async #load(): Promise<void> {
    void this.#unload();
    const { content } = this.#props!;
    const server = new McpServer(this.#host, this.#limits.requests, content);
    this.#server = server;
    const onError = (error: unknown): void => {
      if (server === this.#server) this.#container.showError('appFailed', error, () => void this.#load());
    };

    this.#container.showProgress(label(this.#host, 'appLoading'));
    try {
      const resource = await server.readApp(content.resourceUri);
      if (server !== this.#server) return;
      this.#app = new App(this.#container.root, {
        host: this.#host,
        server,
        resource,
        messageLimit: this.#limits.messages,
        viewState: this.#savedViewState(),
        onViewState: (viewState) => this.#props!.setCardState?.({ uri: content.resourceUri, viewState }),
        onStarted: () => this.#container.clearNote(),
        onError,
      });
      this.#app.setToolCall(this.#props!.content);
    } catch (error) {
      onError(error);
    }
  }

  /** The activity may come to name another app, which must not get the state of the one before. */
  #savedViewState(): JsonObject | null {
    const { cardState, content } = this.#props!;
    if (!isObject(cardState) || cardState.uri !== content.resourceUri) return null;
    return isObject(cardState.viewState) ? cardState.viewState : null;
  }

  async #unload(): Promise<void> {
    const app = this.#app;
    const server = this.#server;
    this.#app = undefined;
    this.#server = undefined;
    // The server closes last, because an app may still call it while it shuts down.
    await app?.close();
    server?.close();
  }
}
