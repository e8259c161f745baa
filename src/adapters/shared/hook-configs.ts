// What the hooks of React and Vue take. The two differ only in what a `render` may be, which is their `Framework`.
import type { ApprovalProps, HumanInTheLoopProps, ToolCallProps, ToolErrorProps } from '../../core/props.js';
import type { CardOptions, Title } from '../../core/registry/types.js';
import type { ArgsOf, DataOf, JsonSchema, Schema } from '../../core/schema/types.js';
import type { FallbackProps } from './call-store.js';
import type { InterruptOptions, InterruptRenderProps } from './interrupts.js';
import type { FrontendToolFields, NamedFields, ToolFields, WithOptional } from './registration.js';

/**
 * TypeScript cannot pass a generic type as an argument. So a framework extends this interface, and declares
 * `render` in terms of `this['props']`.
 */
export interface Framework {
  props: unknown;
  render: unknown;
}

/** What the framework `F` accepts as a `render` that is given `Props`. */
export type Render<F extends Framework, Props> = (F & { props: Props })['render'];

interface ErrorRendering<F extends Framework, Args> {
  /** Draws a call that failed or was cancelled, in place of `render`. */
  renderError?: Render<F, ToolErrorProps<Args>>;
}

interface ApprovalRendering<F extends Framework, Args> {
  /** Draws an open approval of a call, in place of the built-in approval card. */
  renderApproval?: Render<F, ApprovalProps<Args>>;
}

/** What the `render` of `useRenderTool` is given, for the schemas of the arguments and of the result. */
export type RenderToolProps<S = JsonSchema, R = JsonSchema> = ToolCallProps<ArgsOf<S>, DataOf<R>>;

export interface RenderToolConfig<F extends Framework, S extends Schema, R extends Schema>
  extends
    NamedFields<S>,
    CardOptions<ArgsOf<S>, R>,
    ErrorRendering<F, ArgsOf<S>>,
    ApprovalRendering<F, ArgsOf<S>> {
  render: Render<F, RenderToolProps<S, R>>;
}

/** A tool that has a title or a `renderApproval` needs no `render`, as the built-in card can draw it. */
export type RenderToolOptions<F extends Framework, S extends Schema, R extends Schema> =
  | RenderToolConfig<F, S, R>
  | (WithOptional<RenderToolConfig<F, S, R>, 'render'> & { title: Title<ArgsOf<S>> })
  | (WithOptional<RenderToolConfig<F, S, R>, 'render'> & Required<ApprovalRendering<F, ArgsOf<S>>>);

export interface ToolCallRendererConfig<F extends Framework, S extends Schema, R extends Schema> extends Omit<
  RenderToolConfig<F, S, R>,
  'parameters'
> {
  args?: S;
}

export interface FrontendToolConfig<F extends Framework, Args, Data>
  extends FrontendToolFields<Args, Data>, ErrorRendering<F, Args>, ApprovalRendering<F, Args> {
  render?: Render<F, ToolCallProps<Args, Data>>;
}

export interface HumanInTheLoopConfig<F extends Framework, Args, Data>
  extends ToolFields<Args, Data>, ErrorRendering<F, Args> {
  render: Render<F, HumanInTheLoopProps<Args, Data>>;
  /** With `false`, the answer waits for the next message instead of starting a run. */
  followUp?: boolean;
}

export interface ComponentConfig<F extends Framework, Args>
  extends ToolFields<Args>, ErrorRendering<F, Args> {
  /** Its props are the arguments, which are partial while they stream. */
  render: Render<F, Args>;
  followUp?: boolean;
}

export interface InterruptConfig<F extends Framework, Value, Result> extends InterruptOptions<Value, Result> {
  render: Render<F, InterruptRenderProps<Value, Result>>;
}

export interface RenderToolCallOptions<F extends Framework> {
  /** Takes the place of the chat's built-in card, for a call that has no renderer or whose renderer threw. */
  fallback?: Render<F, FallbackProps>;
}
