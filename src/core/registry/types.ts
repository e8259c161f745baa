import type { Interrupt } from '../../protocol/types.js';
import type { SuggestionSource, TriggerSearch } from '../composer/types.js';
import type {
  ActivityProps,
  ApprovalProps,
  GroupProps,
  HandlerContext,
  HumanInTheLoopProps,
  InterruptProps,
  ToolCallProps,
  ToolErrorProps,
} from '../props.js';
import type { ArgsOf, DataOf, JsonSchema, Schema } from '../schema/types.js';
import type { Turn } from '../view-model/types.js';

/**
 * What every kind of card comes down to, and how a framework supplies its own.
 * `mount` runs once for a card. It calls `fail` if drawing goes wrong after `update` has returned.
 */
export interface Mountable<Props> {
  mount(host: HTMLElement, fail: (error: unknown) => void): { update(props: Props): void; destroy(): void };
}

/** A function that returns a Lit template, a node or text; or a custom element's tag name or class. */
export type Render<Props> = ((props: Props) => unknown) | string | (new () => HTMLElement) | Mountable<Props>;

/** Undoes one registration. */
export type Undo = () => void;

interface Scoped {
  /** Limits the registration to one agent. */
  agentId?: string;
}

/** A name for people to read. A function gets the arguments, which are partial while they stream. */
export type Title<Args> = string | ((args: Partial<Args>) => string | undefined);

/** The options of every tool registration that say how its calls are shown. */
export interface CardOptions<Args, ResultSchema> {
  /** Shown in place of the tool's name by the built-in card, approvals and groups. */
  title?: Title<Args>;
  /** A schema for the result's JSON, which the card gets as `data`. If it does not match, the built-in card stands in. */
  resultSchema?: ResultSchema;
  /** Says whether a server's result reports a failure. It replaces the chat's own rule. */
  isError?: (result: string) => boolean;
  /** With `true`, the calls that `render` draws may be folded into groups. */
  group?: boolean;
}

interface Named<S extends Schema, R extends Schema> extends Scoped, CardOptions<ArgsOf<S>, R> {
  name: string;
  parameters?: S;
  /** Draws a call that failed or was cancelled, in place of `render`. */
  renderError?: Render<ToolErrorProps<ArgsOf<S>>>;
}

/** The options that put an approval in front of a handler. */
export interface ApprovalOptions<Args> {
  /** Whether a person has to approve a call first. A string means yes, and is shown as the reason. */
  needsApproval?: boolean | ((args: Args) => NeedsApproval | Promise<NeedsApproval>);
  /** Lets the person change the arguments before approving. */
  allowEdit?: boolean;
  /** Lets the person allow all of the tool's calls in a thread. */
  allowAlways?: boolean;
}

type NeedsApproval = boolean | string | undefined;

interface ApprovalRendering<S extends Schema> {
  /** Draws an open approval of a call, in place of the built-in approval card. */
  renderApproval?: Render<ApprovalProps<ArgsOf<S>>>;
}

interface Offered<S extends Schema, R extends Schema> extends Named<S, R> {
  /** Tells the model what the tool is for. */
  description?: string;
  /** Whether the tool is offered. It is read on every run, so it may be a getter. */
  available?: boolean | (() => boolean);
}

/** Draws the calls of a tool, or with the name `*` those of every tool that has no renderer. */
export interface RenderToolConfig<S extends Schema = JsonSchema, R extends Schema = JsonSchema>
  extends Named<S, R>, ApprovalRendering<S> {
  render: Render<ToolCallProps<ArgsOf<S>, DataOf<R>>>;
}

/** What `registerRenderTool` takes. A tool that has a title or a `renderApproval` needs no `render`, as the built-in card can draw it. */
export type RenderToolOptions<S extends Schema, R extends Schema> =
  | RenderToolConfig<S, R>
  | (Partial<RenderToolConfig<S, R>> & { name: string; title: Title<ArgsOf<S>> })
  | (Partial<RenderToolConfig<S, R>> & { name: string } & Required<ApprovalRendering<S>>);

/** A tool that runs in the browser. */
export interface FrontendToolConfig<S extends Schema = JsonSchema, R extends Schema = JsonSchema>
  extends Offered<S, R>, ApprovalOptions<ArgsOf<S>>, ApprovalRendering<S> {
  handler: (args: ArgsOf<S>, context: HandlerContext) => unknown;
  render?: Render<ToolCallProps<ArgsOf<S>, DataOf<R>>>;
  /** With `false`, a successful result waits for the next message instead of starting a run. */
  followUp?: boolean;
}

/** What `registerFrontendTool` takes. Without a `handler`, the result is the empty string. */
export type FrontendToolOptions<S extends Schema, R extends Schema> = Omit<
  FrontendToolConfig<S, R>,
  'handler'
> &
  Partial<Pick<FrontendToolConfig<S, R>, 'handler'>>;

/** A tool that a person answers. */
export interface HumanInTheLoopConfig<
  S extends Schema = JsonSchema,
  R extends Schema = JsonSchema,
> extends Offered<S, R> {
  render: Render<HumanInTheLoopProps<ArgsOf<S>, DataOf<R>>>;
  /** With `false`, the answer waits for the next message instead of starting a run. */
  followUp?: boolean;
}

/** A tool that only shows something. A function gets the arguments themselves, partial while they stream. */
export interface ComponentConfig<S extends Schema = JsonSchema> extends Offered<S, never> {
  render: Render<ArgsOf<S>>;
  followUp?: boolean;
}

export interface ActivityRendererConfig extends Scoped {
  activityType: string;
  render: Render<ActivityProps>;
}

export interface InterruptRendererConfig extends Scoped {
  /** Without it, the renderer draws interrupts of any reason. */
  reason?: string;
  /** Picks interrupts by more than their reason. Such a renderer is asked before the others. */
  enabled?: (interrupt: Interrupt) => boolean;
  render: Render<InterruptProps>;
}

/** Draws the line of every group. The chat still opens and closes the group, and draws what it holds. */
export interface GroupRendererConfig extends Scoped {
  render: Render<GroupProps>;
}

/** What a code renderer draws. */
export interface CodeProps {
  /** All the code so far. */
  code: string;
  /** The first word after the opening fence, as it was written. */
  language: string;
  /** What follows the language on that line. */
  meta: string;
  /** More code may follow. */
  streaming: boolean;
}

export interface CodeRendererConfig extends Scoped {
  /** The language of the fences that it replaces. Case does not matter. */
  language: string;
  render: Render<CodeProps>;
}

/** What a link renderer draws. */
export interface LinkProps {
  href: string;
  /** The link's words, without markup. */
  text: string;
  title?: string;
}

export interface LinkRendererConfig extends Scoped {
  /** Picks the links that it draws. If several renderers pick one, the newest draws it. */
  match: (href: string) => boolean;
  /** Schemes that it is offered besides those that any link may have: `['source']` for `source:2`. */
  schemes?: readonly string[];
  render: Render<LinkProps>;
}

export interface MessageRendererConfig extends Scoped {
  /** Above the turn, below it, or among its buttons. Renderers that share one show in the order of registration. */
  position: 'before' | 'after' | 'actions';
  /** Without it, the renderer adds to the turns of both. */
  role?: Turn['role'];
  render: Render<Turn>;
}

export interface TriggerConfig extends Scoped {
  /** Opens the list when it starts a word, such as `/` or `@`. */
  character: string;
  search: TriggerSearch;
}

/** What `useConfigureSuggestions` registers. Its fields are read on every use, so they may be getters. */
export interface SuggestionsConfig extends Scoped {
  suggestions: SuggestionSource | undefined;
}

export interface ContextConfig {
  description: string;
  /** Sent as it is if it is a string, and otherwise as JSON. A function is called on every run. */
  value: unknown;
}

/** Where tools, renderers and context are registered: a chat, a provider, or what `registryContext` delivers. */
export interface ToolRegistry {
  registerRenderTool<S extends Schema = JsonSchema, R extends Schema = JsonSchema>(
    config: RenderToolOptions<S, R>,
  ): Undo;
  /** Undoing it leaves the renderer, so that history still draws. */
  registerFrontendTool<S extends Schema = JsonSchema, R extends Schema = JsonSchema>(
    config: FrontendToolOptions<S, R>,
  ): Undo;
  /** Undoing it removes the tool and its renderer. An open call is live again if the tool comes back. */
  registerHumanInTheLoop<S extends Schema = JsonSchema, R extends Schema = JsonSchema>(
    config: HumanInTheLoopConfig<S, R>,
  ): Undo;
  /** Undoing it leaves the renderer, so that history still draws. */
  registerComponent<S extends Schema = JsonSchema>(config: ComponentConfig<S>): Undo;
  registerActivityRenderer(config: ActivityRendererConfig): Undo;
  registerInterruptRenderer(config: InterruptRendererConfig): Undo;
  registerGroupRenderer(config: GroupRendererConfig): Undo;
  registerCodeRenderer(config: CodeRendererConfig): Undo;
  registerLinkRenderer(config: LinkRendererConfig): Undo;
  registerMessageRenderer(config: MessageRendererConfig): Undo;
  registerTrigger(config: TriggerConfig): Undo;
  addContext(config: ContextConfig): Undo;
}
