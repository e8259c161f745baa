import { ContextProvider } from '@lit/context';
import { LitElement } from 'lit';
import { property } from 'lit/decorators/property.js';
import type { Registry } from '../core/registry/registry.js';
import type {
  ActivityRendererConfig,
  CodeRendererConfig,
  ComponentConfig,
  ContextConfig,
  FrontendToolOptions,
  GroupRendererConfig,
  HumanInTheLoopConfig,
  InterruptRendererConfig,
  LinkRendererConfig,
  MessageRendererConfig,
  RenderToolOptions,
  ToolRegistry,
  TriggerConfig,
  Undo,
} from '../core/registry/types.js';
import type { JsonSchema, Schema } from '../core/schema/types.js';
import { registryContext, type SharedOptions } from './context.js';
import { SHARED_OPTIONS, type SharedOptionName } from './options.js';

/** What a chat and a provider have in common: the options that say how to reach an agent, and a registry. */
export abstract class AgentElement extends LitElement implements ToolRegistry {
  /** The URL of a bare AG-UI endpoint, or of a route that speaks `protocol`. */
  @property({ attribute: 'agent-url' }) agentUrl?: string;

  /** What `agent-url` speaks: `ag-ui` if unset, or `ai-sdk` for the UI message stream of the Vercel AI SDK. */
  @property() protocol?: 'ag-ui' | 'ai-sdk';

  /** Asks an AI SDK route for its current response after a reload or a lost connection. */
  @property({ type: Boolean }) resume?: boolean;

  /** The URL of a CopilotKit runtime, multi-route or single-route. */
  @property({ attribute: 'runtime-url' }) runtimeUrl?: string;

  /** Which of a runtime's agents to talk to, `default` if unset. It scopes tools in every mode. */
  @property({ attribute: 'agent-id' }) agentId?: string;

  /** An agent in the page, instead of a URL: anything whose `run` streams AG-UI events. */
  @property({ attribute: false }) agent?: SharedOptions['agent'];

  /** Extra request headers, or a function, sync or async, that is asked for them on every request. */
  @property({ attribute: false }) headers?: SharedOptions['headers'];

  /** The `credentials` of every request. */
  @property() credentials?: 'omit' | 'same-origin' | 'include';

  /** Used in place of the global `fetch`. */
  @property({ attribute: false }) fetch?: SharedOptions['fetch'];

  /** Sent with every run. */
  @property({ attribute: false }) forwardedProps?: Record<string, unknown>;

  /** Keeps threads in IndexedDB. A value is the namespace, in which the user's id belongs. */
  @property() persist?: string | boolean;

  /** Keeps threads in your own storage, in place of IndexedDB. `persist` then only names the user. */
  @property({ attribute: false }) threadStore?: SharedOptions['threadStore'];

  /** Puts each attached file into your storage, and resolves to `{ url, mimeType? }`. Messages then carry the URL. */
  @property({ attribute: false }) upload?: SharedOptions['upload'];

  /** Gives each branch a thread id of its own on the wire. If unset, only threads whose id the chat made do that. */
  @property({ attribute: 'fork-threads', type: Boolean }) forkThreads?: boolean;

  /** How many runs may follow one another without a person acting in between, 20 if unset. */
  @property({ attribute: 'max-follow-ups', type: Number }) maxFollowUps?: number;

  /** With `separate`, calls that follow one another are not folded into a group, and sub-agents start open. */
  @property({ attribute: 'tool-call-display' }) toolCallDisplay?: 'grouped' | 'separate';

  /** The language of the chat's own words, numbers and dates, such as `de` or `pt-BR`. English if unset. */
  @property() locale?: string;

  /** Space-separated origins that model-written content may load media from. `self` and `*` are understood. */
  @property({ attribute: 'media-origins' }) mediaOrigins?: string;

  /** Turns A2UI on or off, or takes its options. If unset, a runtime decides. */
  @property() a2ui?: SharedOptions['a2ui'];

  /** Turns Open Generative UI on, or takes its options. */
  @property({ attribute: 'open-generative-ui' }) openGenerativeUI?: SharedOptions['openGenerativeUI'];

  /** Turns MCP Apps on. */
  @property({ attribute: 'mcp-apps' }) mcpApps?: SharedOptions['mcpApps'];

  /** Where `sandbox.html` is served, for pages with a strict Content Security Policy. */
  @property({ attribute: 'sandbox-url' }) sandboxUrl?: string;

  readonly #registry: Registry;

  constructor(registry: Registry) {
    super();
    this.#registry = registry;
    new ContextProvider(this, { context: registryContext, initialValue: registry });
  }

  /** Draws the calls of a tool, or with the name `*` those of every tool that has no renderer. */
  registerRenderTool<S extends Schema = JsonSchema, R extends Schema = JsonSchema>(
    config: RenderToolOptions<S, R>,
  ): Undo {
    return this.#registry.registerRenderTool(config);
  }

  /** Offers the agent a tool that runs in the browser. */
  registerFrontendTool<S extends Schema = JsonSchema, R extends Schema = JsonSchema>(
    config: FrontendToolOptions<S, R>,
  ): Undo {
    return this.#registry.registerFrontendTool(config);
  }

  /** Offers the agent a tool that a person answers. */
  registerHumanInTheLoop<S extends Schema = JsonSchema, R extends Schema = JsonSchema>(
    config: HumanInTheLoopConfig<S, R>,
  ): Undo {
    return this.#registry.registerHumanInTheLoop(config);
  }

  /** Offers the agent a tool that only shows something. */
  registerComponent<S extends Schema = JsonSchema>(config: ComponentConfig<S>): Undo {
    return this.#registry.registerComponent(config);
  }

  /** Draws the activities of one type. */
  registerActivityRenderer(config: ActivityRendererConfig): Undo {
    return this.#registry.registerActivityRenderer(config);
  }

  /** Draws interrupts in place of the built-in card. */
  registerInterruptRenderer(config: InterruptRendererConfig): Undo {
    return this.#registry.registerInterruptRenderer(config);
  }

  /** Draws the fenced code blocks of one language in place of the built-in block. */
  registerCodeRenderer(config: CodeRendererConfig): Undo {
    return this.#registry.registerCodeRenderer(config);
  }

  /** Draws the links in replies that `match` picks. */
  registerLinkRenderer(config: LinkRendererConfig): Undo {
    return this.#registry.registerLinkRenderer(config);
  }

  /** Draws the line of each group of calls, and of each sub-agent. */
  registerGroupRenderer(config: GroupRendererConfig): Undo {
    return this.#registry.registerGroupRenderer(config);
  }

  /** Adds to each turn: above it, below it, or among its buttons. */
  registerMessageRenderer(config: MessageRendererConfig): Undo {
    return this.#registry.registerMessageRenderer(config);
  }

  /** Opens a list in the composer when a character starts a word, as for commands and mentions. */
  registerTrigger(config: TriggerConfig): Undo {
    return this.#registry.registerTrigger(config);
  }

  /** Tells the agent something on every run. */
  addContext(config: ContextConfig): Undo {
    return this.#registry.addContext(config);
  }

  override connectedCallback(): void {
    super.connectedCallback();
    // Lit applies properties that were set before the upgrade in its first update, so that update runs now.
    if (!this.hasUpdated) this.performUpdate();
  }

  /** @internal Options apply at once rather than with the next render, so a request may follow in the same tick. */
  override requestUpdate(...change: Parameters<LitElement['requestUpdate']>): void {
    super.requestUpdate(...change);
    const [name = '', before] = change;
    if (name in SHARED_OPTIONS && before !== this[name as SharedOptionName]) this.configure();
  }

  /** @internal The options that are set on this element. */
  protected get ownOptions(): SharedOptions {
    const names = Object.keys(SHARED_OPTIONS) as SharedOptionName[];
    const options: SharedOptions = Object.fromEntries(names.map((name) => [name, this[name] ?? undefined]));
    if (Number.isNaN(options.maxFollowUps)) options.maxFollowUps = undefined;
    return options;
  }

  /** @internal Passes `ownOptions` on to the core. */
  protected abstract configure(): void;
}
