import type { JsonObject } from '../../util/json.js';
import { Card } from '../card.js';
import { label } from '../labels.js';
import type { GenerativeHost } from '../options.js';
import type { Allowance } from '../sandbox/allowance.js';
import { App } from './app.js';
import { McpServer, type Lanes } from './server.js';

/** What the apps of one chat have in common. */
export interface Shared {
  lanes: Lanes;
  allowance: Allowance;
}

/** One `mcp-apps` activity: it reads the resource that the activity names, and runs it. */
export class AppView {
  readonly #host: GenerativeHost;
  readonly #card: Card;
  readonly #shared: Shared;
  #content: JsonObject | undefined;
  #server: McpServer | undefined;
  #app: App | undefined;

  constructor(host: GenerativeHost, parent: HTMLElement, shared: Shared) {
    this.#host = host;
    this.#card = new Card(host, parent);
    this.#shared = shared;
  }

  update({ content }: { content: JsonObject }): void {
    const previous = this.#content;
    this.#content = content;
    if (previous && ['resourceUri', 'serverHash'].every((key) => previous[key] === content[key])) {
      this.#app?.show(content);
    } else {
      this.#close();
      void this.#open(content);
    }
  }

  destroy(): void {
    this.#close();
    this.#card.remove();
  }

  async #open(content: JsonObject): Promise<void> {
    const server = (this.#server = new McpServer(this.#host, this.#shared.lanes, content));
    this.#card.wait(label(this.#host, 'appLoading'));
    try {
      const resource = await server.readApp(content.resourceUri);
      if (server !== this.#server) return;
      this.#app = new App({
        host: this.#host,
        card: this.#card,
        allowance: this.#shared.allowance,
        server,
        resource,
      });
      this.#app.show(this.#content!);
    } catch (error) {
      if (server === this.#server) this.#card.fail('appFailed', error);
    }
  }

  #close(): void {
    const server = this.#server;
    // An app may still call its server while it shuts down.
    void Promise.resolve(this.#app?.close()).then(() => server?.close());
    this.#app = this.#server = undefined;
  }
}
