import { isObject, type JsonObject } from '../../util/json.js';
import type { GenerativeHost } from '../options.js';
import type { Csp } from '../sandbox/sandbox.js';
import { asText } from '../text.js';
import { bytesOfResource, objectsIn } from './content.js';
import type { RequestPool } from './request-pool.js';

const MAX_PENDING_PER_APP = 64;
const READ_TIMEOUT = 30_000;

/** An app's document, and the origins that it says it needs. */
export interface AppResource {
  html: string;
  csp: Csp | undefined;
}

/** An app's MCP server. The runtime passes requests on to it, on threads apart from the conversation's. */
export class McpServer {
  readonly #host: GenerativeHost;
  readonly #schedule: ReturnType<RequestPool['forApp']>;
  readonly #address: JsonObject;
  readonly #closed = new AbortController();
  #pendingCount = 0;

  constructor(host: GenerativeHost, pool: RequestPool, { serverHash, serverId }: JsonObject) {
    this.#host = host;
    this.#schedule = pool.forApp();
    this.#address = { serverHash, serverId };
  }

  async request(method: string, params: JsonObject, cancelled: AbortSignal): Promise<JsonObject> {
    if (this.#pendingCount >= MAX_PENDING_PER_APP)
      throw new Error('The app has too many requests under way.');
    const signal = AbortSignal.any([this.#closed.signal, cancelled]);
    const forwardedProps = { __proxiedMCPRequest: { ...this.#address, method, params } };
    const send = (threadId: string) => this.#host.conversation.sideRun(forwardedProps, signal, threadId);

    this.#pendingCount++;
    try {
      const result = await this.#schedule(send, signal);
      if (!isObject(result)) throw new Error('The agent did not pass the request on to an MCP server.');
      // The runtime reports a failure as a result.
      if (typeof result.error === 'string') throw new Error(result.error);
      return result;
    } finally {
      this.#pendingCount--;
    }
  }

  /** Returns the contents that the server gives for a URI. */
  async readResource(uri: string): Promise<JsonObject[]> {
    const { contents } = await this.request('resources/read', { uri }, AbortSignal.timeout(READ_TIMEOUT));
    return objectsIn(contents);
  }

  async readApp(uri: unknown): Promise<AppResource> {
    if (typeof uri !== 'string') throw new Error('The agent named no resource.');
    const contents = await this.readResource(uri);
    const pages = contents.filter(({ mimeType }) => asText(mimeType ?? 'text/html').startsWith('text/html'));
    const page = pages.find((content) => content.uri === uri) ?? pages[0] ?? {};
    const html = new TextDecoder().decode(bytesOfResource(page));
    if (!html) throw new Error(`${uri} holds no HTML.`);
    return { html, csp: declaredCsp(page) };
  }

  /** Aborts the requests that are under way. */
  close(): void {
    this.#closed.abort();
  }
}

function declaredCsp(page: JsonObject): Csp | undefined {
  const csp = (page._meta as { ui?: { csp?: unknown } } | undefined)?.ui?.csp;
  return isObject(csp) ? csp : undefined;
}
