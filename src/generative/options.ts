import type { StandardSchemaV1 } from '@standard-schema/spec';
import type { Conversation } from '../headless/conversation.js';
import type { JsonSchema, UnknownArgs } from '../core/schema/types.js';

/** An A2UI catalog, as made by `new Catalog(…)` of `@a2ui/web_core/v0_9`. */
export interface A2UICatalog {
  readonly id: string;
  readonly components: ReadonlyMap<string, unknown>;
  readonly functions: ReadonlyMap<string, unknown>;
}

export interface A2UIOptions {
  /** The components and functions that the agent may use, over the basic catalog's. */
  catalog?: A2UICatalog;
  /** `primaryColor`, and any `--a2ui-*` custom properties, for every surface. */
  theme?: Readonly<Record<string, string>>;
}

/** A function of the page that generated code may call. */
export interface SandboxFunction<Args = UnknownArgs> {
  name: string;
  description: string;
  /** A Standard Schema or a JSON Schema. Arguments that fail it never reach the handler. */
  parameters: StandardSchemaV1<unknown, Args> | (JsonSchema & { '~standard'?: never });
  /** What it returns is sent to the caller as JSON; what it throws, as an error with the same message. */
  handler(args: Args): unknown;
}

export interface OpenGenerativeUIOptions {
  sandboxFunctions?: readonly SandboxFunction[];
  /** Origins that generated code may load from and send to, such as `https://cdn.example.com`. Default: none. */
  allowedOrigins?: readonly string[];
}

/** The strings that generative UI shows or speaks. */
export interface GenerativeLabels {
  uiBuilding: string;
  uiTitle: string;
  uiFailed: string;
  uiPartial: string;
  uiUnfinished: string;
  uiScriptFailed: string;
  /** `{host}` stands for the host that the media would come from. */
  uiLoadMedia: string;
  uiFilter: string;
  uiClose: string;
  appLoading: string;
  appTitle: string;
  appFailed: string;
}

/** What each kind of generative UI asks of its chat. Every member is read when it is needed, so getters stay live. */
export interface GenerativeHost {
  /** The chat: the source of theme, direction and tokens. */
  readonly element: HTMLElement;
  readonly conversation: Conversation;
  /** The page's own strings; English stands in for the rest. */
  readonly labels: Partial<GenerativeLabels>;
  readonly sandboxUrl: string | undefined;
  readonly a2ui: A2UIOptions;
  readonly openGenerativeUI: OpenGenerativeUIOptions;
  /** Whether `media-origins` lets model-written content load this URL unasked. */
  mayLoad(url: string): boolean;
}

/** One kind of generative UI, at work in one conversation. */
export interface Installation {
  undos: (() => void)[];
  /** Awaited before every request. */
  prepare?(): Promise<void>;
  /** The host's options may have changed. */
  refresh?(): void;
}
