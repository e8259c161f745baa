import { deepEqual, isObject, type JsonObject } from '../../util/json.js';
import { ConditionalContext } from '../conditional-context.js';
import { label } from '../labels.js';
import { openLink } from '../links.js';
import type { GenerativeHost } from '../options.js';
import type { MessageRateLimit } from '../sandbox/message-rate-limit.js';
import type { Methods } from '../sandbox/rpc.js';
import { Sandbox } from '../sandbox/sandbox.js';
import { asText } from '../text.js';
import { AppWindow } from './app-window.js';
import { textOfBlocks } from './content.js';
import { readDownloads } from './downloads.js';
import { hostContext } from './host-context.js';
import type { AppResource, McpServer } from './server.js';

const PROTOCOL_VERSION = '2026-01-26';
const INITIALIZE_TIMEOUT = 15_000;
const TEARDOWN_TIMEOUT = 1000;
const DEFAULT_HEIGHT = 300;
/** An app's context for the model goes out with every request, so it has to be short. */
const MAX_MODEL_CONTEXT_LENGTH = 16_000;
const MAX_VIEW_STATE_BYTES = 65_536;

const HOST_CAPABILITIES = {
  serverTools: {},
  serverResources: {},
  openLinks: {},
  downloadFile: {},
  message: { text: {} },
  updateModelContext: { text: {}, structuredContent: {} },
  viewState: { maxBytes: MAX_VIEW_STATE_BYTES },
};

/** The response to a request that was understood, but that the person or the page did not allow. */
const REFUSED = { isError: true };

export interface AppOptions {
  host: GenerativeHost;
  server: McpServer;
  resource: AppResource;
  messageLimit: MessageRateLimit;
  /** What the app saved when it last ran. */
  viewState: JsonObject | null;
  onViewState(state: JsonObject | null): void;
  onStarted(): void;
  onError(error: Error): void;
}

/** The host's side of the MCP Apps protocol, for one running app. */
export class App {
  readonly #options: AppOptions;
  readonly #window: AppWindow;
  readonly #sandbox: Sandbox;
  readonly #modelContext: ConditionalContext;
  /** The content of the activity: the tool's input and result. */
  #toolCall: JsonObject = {};
  #viewState: JsonObject | null;
  #sentHostContext: JsonObject = {};
  #name = '';
  #supportsFullscreen = false;
  #phase: 'starting' | 'running' | 'closing' = 'starting';
  #initializeTimer: ReturnType<typeof setTimeout> | undefined;

  constructor(parent: ParentNode, options: AppOptions) {
    const { host } = options;
    this.#options = options;
    this.#viewState = options.viewState;
    this.#modelContext = new ConditionalContext(host);
    this.#window = new AppWindow(host, parent, () => this.#sendHostContextChanges());
    try {
      this.#sandbox = new Sandbox(this.#window.element, {
        url: host.sandboxUrl,
        title: label(host, 'appTitle'),
        methods: this.#methods(),
        onReady: () => this.#load(),
        onAppearanceChange: () => this.#sendHostContextChanges(),
        onError: (error) => this.#fail(error),
      });
    } catch (error) {
      this.#window.remove();
      throw error;
    }
  }

  /** Gives the app its tool call, now or once it has started. */
  setToolCall(toolCall: JsonObject): void {
    const resultChanged = !deepEqual(this.#toolCall.result, toolCall.result);
    this.#toolCall = toolCall;
    if (resultChanged && this.#phase === 'running') this.#sendToolResult();
  }

  /** Gives the app a moment to save its work, and then removes it. */
  async close(): Promise<void> {
    const wasRunning = this.#phase === 'running';
    this.#phase = 'closing';
    clearTimeout(this.#initializeTimer);
    this.#modelContext.clear();
    if (wasRunning) this.#sandbox.keepAliveIn(this.#options.host.element.shadowRoot!);
    this.#window.remove();
    if (wasRunning) {
      const response = this.#sandbox.rpc.request('ui/resource-teardown', {});
      const timeout = new Promise((resolve) => setTimeout(resolve, TEARDOWN_TIMEOUT));
      await Promise.race([response, timeout]);
    }
    this.#sandbox.close();
  }

  #methods(): Methods {
    const { server } = this.#options;
    return {
      ping: () => ({}),
      'tools/call': (params, signal) => server.request('tools/call', params, signal),
      'resources/read': (params, signal) => server.request('resources/read', params, signal),
      'ui/initialize': (params) => this.#initialize(params),
      'ui/notifications/initialized': () => this.#onInitialized(),
      'ui/message': ({ content }) => this.#sendMessage(textOfBlocks(content)),
      'ui/open-link': ({ url }) => this.#openLink(asText(url)),
      'ui/download-file': ({ contents }) => this.#download(contents),
      'ui/update-model-context': (params) => this.#setModelContext(params),
      'ui/set-view-state': ({ state }) => this.#setViewState(state),
      'ui/request-display-mode': ({ mode }) => this.#requestDisplayMode(mode),
    };
  }

  #load(): void {
    if (this.#phase === 'closing') return;
    const { html, csp } = this.#options.resource;
    this.#phase = 'starting';
    this.#window.exitFullscreen();
    clearTimeout(this.#initializeTimer);
    this.#initializeTimer = setTimeout(() => this.#fail(new Error('It did not start.')), INITIALIZE_TIMEOUT);
    this.#sandbox.load(html, csp);
  }

  #initialize({ appInfo, appCapabilities }: JsonObject): JsonObject {
    const modes = isObject(appCapabilities) ? appCapabilities.availableDisplayModes : undefined;
    this.#supportsFullscreen = !Array.isArray(modes) || modes.includes('fullscreen');
    this.#name = isObject(appInfo) ? asText(appInfo.title ?? appInfo.name) : '';
    this.#sentHostContext = hostContext(
      this.#sandbox,
      this.#window.displayMode,
      this.#options.host.labels.locale,
    );
    return {
      protocolVersion: PROTOCOL_VERSION,
      hostInfo: { name: 'copilot-chat', version: '1' },
      hostCapabilities: HOST_CAPABILITIES,
      hostContext: { ...this.#sentHostContext, viewState: this.#viewState },
    };
  }

  #onInitialized(): void {
    if (this.#phase !== 'starting') return;
    this.#phase = 'running';
    clearTimeout(this.#initializeTimer);
    this.#options.onStarted();
    this.#sandbox.show(DEFAULT_HEIGHT);
    this.#sandbox.rpc.notify('ui/notifications/tool-input', { arguments: this.#toolCall.toolInput ?? {} });
    this.#sendToolResult();
    this.#sendHostContextChanges();
  }

  #sendToolResult(): void {
    const { result } = this.#toolCall;
    if (result) this.#sandbox.rpc.notify('ui/notifications/tool-result', result);
  }

  #sendHostContextChanges(): void {
    if (this.#phase !== 'running') return;
    const previous = this.#sentHostContext;
    this.#sentHostContext = hostContext(
      this.#sandbox,
      this.#window.displayMode,
      this.#options.host.labels.locale,
    );
    const changes = Object.entries(this.#sentHostContext).filter(
      ([key, value]) => !deepEqual(previous[key], value),
    );
    if (changes.length === 0) return;
    this.#sandbox.rpc.notify('ui/notifications/host-context-changed', Object.fromEntries(changes));
  }

  #sendMessage(text: string): JsonObject {
    // By now the chat may be showing another thread.
    if (this.#phase === 'closing') throw new Error('The app is being closed.');
    if (!text.trim()) throw new Error('A message must have text.');
    this.#options.messageLimit.consume(this.#sandbox);

    // `send` does not say whether the page vetoed the message, but its event does.
    const { element } = this.#options.host;
    let submitEvent: Event | undefined;
    const remember = (event: Event): void => {
      submitEvent = event;
    };
    element.addEventListener('copilot-submit', remember, { capture: true, once: true });
    void this.#options.host.send(text);
    return submitEvent?.defaultPrevented ? REFUSED : {};
  }

  #openLink(url: string): JsonObject {
    const opened = this.#sandbox.hasUserGesture && URL.canParse(url) && openLink(url);
    return opened ? {} : REFUSED;
  }

  async #download(contents: unknown): Promise<JsonObject> {
    if (this.#phase !== 'running') return REFUSED;
    const downloads = readDownloads(contents, this.#options.server);
    const confirmed = await this.#window.confirmDownload(downloads.map(({ description }) => description));
    if (!confirmed) return REFUSED;
    for (const download of downloads) await download.start();
    return {};
  }

  #setModelContext({ content, structuredContent }: JsonObject): void {
    const value = `${textOfBlocks(content)}\n${JSON.stringify(structuredContent) ?? ''}`.trim();
    if (value.length > MAX_MODEL_CONTEXT_LENGTH) {
      throw new Error(`Context may have ${MAX_MODEL_CONTEXT_LENGTH} characters at most.`);
    }
    const description = `What the app ${asText(this.#toolCall.resourceUri)} reports that it is showing the user`;
    if (value && this.#phase !== 'closing') this.#modelContext.set(description, value);
    else this.#modelContext.clear();
  }

  #setViewState(state: unknown): void {
    if (state !== null && !isObject(state)) throw new Error('View state must be an object or null.');
    const json = JSON.stringify(state);
    if (new TextEncoder().encode(json).length > MAX_VIEW_STATE_BYTES) {
      throw new Error(`View state may have ${MAX_VIEW_STATE_BYTES} bytes at most.`);
    }
    this.#viewState = JSON.parse(json) as JsonObject | null;
    this.#options.onViewState(this.#viewState);
  }

  /** An app may cover the page only when a person has just used it. The response names the mode that it is in. */
  #requestDisplayMode(mode: unknown): JsonObject {
    if (mode === 'inline') {
      this.#window.exitFullscreen();
    } else if (mode === 'fullscreen' && this.#supportsFullscreen && this.#sandbox.hasUserGesture) {
      this.#window.enterFullscreen(this.#name);
      this.#sendHostContextChanges();
    }
    return { mode: this.#window.displayMode };
  }

  #fail(error: Error): void {
    clearTimeout(this.#initializeTimer);
    this.#window.exitFullscreen();
    this.#options.onError(error);
  }
}
