import { isObject, type JsonObject } from '../../util/json.js';
import type { GenerativeHost } from '../options.js';
import type { Csp } from '../sandbox/sandbox.js';
import { asText } from '../text.js';

/** A browser opens six connections to a host. Apps get half, so that a send never waits for them. */
const MAX_RUNNING = 3;
/** For each app. */
const MAX_PENDING = 64;
const READ_TIMEOUT = 30_000;

/** An app's document, and the origins that it says it needs. */
export interface AppResource {
  html: string;
  csp: Csp | undefined;
}

/** Lets a chat's apps take turns at the runtime. */
export class Lanes {
  readonly #waiting: (() => void)[] = [];
  #running = 0;

  async run<T>(task: () => Promise<T>): Promise<T> {
    if (this.#running < MAX_RUNNING) this.#running++;
    else await new Promise<void>((resolve) => this.#waiting.push(resolve));
    try {
      return await task();
    } finally {
      const next = this.#waiting.shift();
      if (next) next();
      else this.#running--;
    }
  }
}

/** An app's MCP server, reached through the runtime on threads that the conversation never sees. */
export class McpServer {
  readonly #host: GenerativeHost;
  readonly #lanes: Lanes;
  readonly #address: JsonObject;
  readonly #closed = new AbortController();
  #pending = 0;

  constructor(host: GenerativeHost, lanes: Lanes, { serverHash, serverId }: JsonObject) {
    this.#host = host;
    this.#lanes = lanes;
    this.#address = { serverHash, serverId };
  }

  async request(method: string, params: JsonObject, timeout?: number): Promise<JsonObject> {
    if (this.#pending >= MAX_PENDING) throw new Error('The app has too many requests under way.');
    this.#pending++;
    try {
      const result = await this.#lanes.run(() => {
        const signal = AbortSignal.any([
          this.#closed.signal,
          ...(timeout ? [AbortSignal.timeout(timeout)] : []),
        ]);
        signal.throwIfAborted();
        return this.#host.conversation.sideRun(
          { __proxiedMCPRequest: { ...this.#address, method, params } },
          signal,
        );
      });
      if (!isObject(result)) throw new Error('The agent did not pass the request on to an MCP server.');
      // The runtime reports a failure as a result.
      if (typeof result.error === 'string') throw new Error(result.error);
      return result;
    } finally {
      this.#pending--;
    }
  }

  async readApp(uri: unknown): Promise<AppResource> {
    if (typeof uri !== 'string') throw new Error('The agent named no resource.');
    const { contents } = await this.request('resources/read', { uri }, READ_TIMEOUT);
    const pages = (Array.isArray(contents) ? contents : [])
      .filter(isObject)
      .filter(({ mimeType }) => asText(mimeType ?? 'text/html').startsWith('text/html'));
    const page = pages.find((content) => content.uri === uri) ?? pages[0];
    const html = asText(page?.text) || decodeBase64(asText(page?.blob));
    if (!html) throw new Error(`${uri} holds no HTML.`);
    return { html, csp: (page?._meta as { ui?: { csp?: Csp } } | undefined)?.ui?.csp };
  }

  close(): void {
    this.#closed.abort();
  }
}

function decodeBase64(base64: string): string {
  return new TextDecoder().decode(Uint8Array.from(atob(base64), (byte) => byte.charCodeAt(0)));
}
