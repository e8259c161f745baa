import type { StandardSchemaV1 } from '@standard-schema/spec';
import type { Conversation } from '../headless/conversation.js';
import type { RunOptions } from '../core/props.js';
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
  uiWrongFormat: string;
  /** `{min}` stands for the earliest date or time that is allowed. */
  uiTooEarly: string;
  /** `{max}` stands for the latest date or time that is allowed. */
  uiTooLate: string;
  uiActionQueued: string;
  uiActionNotSent: string;
  appLoading: string;
  appTitle: string;
  appFailed: string;
  appRetry: string;
  appExitFullscreen: string;
  appDownloadQuestion: string;
  appDownload: string;
  appCancelDownload: string;
}

/** What generative UI needs from its chat. Members are read on each use, so they may be getters. */
export interface GenerativeHost {
  /** The chat element. */
  readonly element: HTMLElement & { readonly math?: 'on' | 'off' };
  /** Sends a message. It first fires `copilot-submit` on the element, so the page can veto it. */
  send(text: string): Promise<void>;
  readonly conversation: Conversation;
  /**
   * The page's own strings. Those that are missing are shown in English.
   * It is another object whenever they, `media-origins` or `math` have changed.
   */
  readonly labels: Partial<GenerativeLabels> & { readonly locale?: string };
  readonly sandboxUrl: string | undefined;
  readonly a2ui: A2UIOptions;
  readonly openGenerativeUI: OpenGenerativeUIOptions;
  /** Whether `media-origins` lets model-written content load this URL without a click. */
  mayLoad(url: string): boolean;
}

/** One kind of generative UI, installed in one conversation. */
export interface Installation {
  /** Calling all of these uninstalls it. */
  undos: (() => void)[];
  /** Awaited before every request. It may return `forwardedProps` to add. A replay has no `request`. */
  prepare?(request?: RunOptions): Promise<object | void> | object | void;
  /** Called when the host's options may have changed. */
  refresh?(): void;
}
