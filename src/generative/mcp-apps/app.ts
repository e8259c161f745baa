import { deepEqual, isObject, type JsonObject } from '../../util/json.js';
import type { Card } from '../card.js';
import { label } from '../labels.js';
import { openLink } from '../links.js';
import type { GenerativeHost } from '../options.js';
import type { Allowance } from '../sandbox/allowance.js';
import type { Methods } from '../sandbox/rpc.js';
import { Sandbox } from '../sandbox/sandbox.js';
import { asText } from '../text.js';
import { hostContext } from './host-context.js';
import type { AppResource, McpServer } from './server.js';

const PROTOCOL_VERSION = '2026-01-26';
const INITIALIZE_TIMEOUT = 15_000;
const TEARDOWN_TIMEOUT = 1000;
const DEFAULT_HEIGHT = 300;
/** In characters. It goes out with every request. */
const MAX_MODEL_CONTEXT = 16_000;

const HOST_CAPABILITIES = {
  serverTools: {},
  serverResources: {},
  openLinks: {},
  message: { text: {} },
  updateModelContext: { text: {}, structuredContent: {} },
};

interface Parts {
  host: GenerativeHost;
  card: Card;
  server: McpServer;
  allowance: Allowance;
  resource: AppResource;
}

/** The text of a list of MCP content blocks, or of one. */
function textOf(content: unknown): string {
  const blocks = [content].flat().filter(isObject);
  return blocks.flatMap(({ type, text }) => (type === 'text' ? asText(text) : [])).join('\n');
}

/** The host's side of the MCP Apps protocol, for one running app. */
export class App {
  readonly #parts: Parts;
  readonly #sandbox: Sandbox;
  #call: JsonObject = {};
  /** The host context as the app knows it. */
  #context: JsonObject | undefined;
  #initialized = false;
  #closing = false;
  #timer: ReturnType<typeof setTimeout> | undefined;
  #removeModelContext: (() => void) | undefined;

  constructor(parts: Parts) {
    const { host, card } = (this.#parts = parts);
    this.#sandbox = new Sandbox(card.root, {
      url: host.sandboxUrl,
      title: label(host, 'appTitle'),
      methods: this.#methods(),
      onReady: () => this.#start(),
      onRestyle: () => this.#restyle(),
      onError: (error) => this.#fail(error),
    });
  }

  /** Gives the app its tool call, now or once it is ready for it. */
  show(call: JsonObject): void {
    const isNews = !deepEqual(this.#call.result, call.result);
    this.#call = call;
    if (isNews && this.#initialized) this.#sendResult();
  }

  /** Gives the app a moment to save its work. */
  async close(): Promise<void> {
    this.#closing = true;
    clearTimeout(this.#timer);
    this.#removeModelContext?.();
    if (this.#initialized) {
      const answered = this.#sandbox.rpc.request('ui/resource-teardown', {});
      this.#sandbox.park(this.#parts.host.element.shadowRoot!);
      await Promise.race([answered, new Promise((resolve) => setTimeout(resolve, TEARDOWN_TIMEOUT))]);
    }
    this.#sandbox.close();
  }

  #methods(): Methods {
    const { server } = this.#parts;
    return {
      ping: () => ({}),
      'tools/call': (params) => server.request('tools/call', params),
      'resources/read': (params) => server.request('resources/read', params),
      'ui/initialize': () => ({
        protocolVersion: PROTOCOL_VERSION,
        hostInfo: { name: 'copilot-chat', version: '1' },
        hostCapabilities: HOST_CAPABILITIES,
        hostContext: (this.#context = hostContext(this.#sandbox)),
      }),
      'ui/notifications/initialized': () => this.#onInitialized(),
      'ui/message': ({ content }) => this.#message(textOf(content)),
      'ui/open-link': ({ url }) => {
        const opened = this.#sandbox.inUse && URL.canParse(asText(url)) && openLink(asText(url));
        return opened ? {} : { isError: true };
      },
      'ui/update-model-context': (params) => this.#setModelContext(params),
      'ui/request-display-mode': () => ({ mode: 'inline' }),
    };
  }

  #start(): void {
    const { html, csp } = this.#parts.resource;
    this.#initialized = false;
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#fail(new Error('It did not start.')), INITIALIZE_TIMEOUT);
    this.#sandbox.load(html, csp);
  }

  #onInitialized(): void {
    if (this.#initialized) return;
    this.#initialized = true;
    clearTimeout(this.#timer);
    this.#parts.card.say();
    this.#sandbox.reveal(DEFAULT_HEIGHT);
    this.#sandbox.rpc.notify('ui/notifications/tool-input', { arguments: this.#call.toolInput ?? {} });
    this.#sendResult();
    this.#restyle();
  }

  #sendResult(): void {
    if (this.#call.result) this.#sandbox.rpc.notify('ui/notifications/tool-result', this.#call.result);
  }

  #restyle(): void {
    if (!this.#initialized || this.#closing) return;
    const context = hostContext(this.#sandbox);
    const changes = Object.entries(context).filter(([key, value]) => !deepEqual(this.#context?.[key], value));
    this.#context = context;
    if (changes.length > 0)
      this.#sandbox.rpc.notify('ui/notifications/host-context-changed', Object.fromEntries(changes));
  }

  #message(text: string): void {
    const { host, allowance } = this.#parts;
    // By now the chat may be showing another thread.
    if (this.#closing) throw new Error('The app is being closed.');
    if (!text.trim()) throw new Error('A message must have text.');
    allowance.spend(this.#sandbox);
    void host.conversation.send(text);
  }

  #setModelContext({ content, structuredContent }: JsonObject): void {
    const value = `${textOf(content)}\n${JSON.stringify(structuredContent) ?? ''}`.trim();
    if (value.length > MAX_MODEL_CONTEXT)
      throw new Error(`Context may have ${MAX_MODEL_CONTEXT} characters at most.`);
    this.#removeModelContext?.();
    if (!value || this.#closing) return;
    const description = `What the app ${asText(this.#call.resourceUri)} reports that it is showing the user`;
    this.#removeModelContext = this.#parts.host.conversation.builtins.addContext({ description, value });
  }

  #fail(error: Error): void {
    clearTimeout(this.#timer);
    if (!this.#closing) this.#parts.card.fail('appFailed', error);
  }
}
