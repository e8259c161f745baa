// What the hooks of React and Vue take. The two differ only in what a `render` may be, which is their `Framework`.
import type { HumanInTheLoopProps, ToolCallProps, ToolErrorProps } from '../../core/props.js';
import type { ArgsOf, JsonSchema, Schema } from '../../core/schema/types.js';
import type { FallbackProps } from './call-store.js';
import type { InterruptOptions, InterruptRenderProps } from './interrupts.js';
import type { FrontendToolFields, NamedFields, ToolFields } from './registration.js';

/**
 * TypeScript cannot pass a generic type as an argument. So a framework extends this interface, and declares
 * `render` in terms of `this['props']`.
 */
export interface Framework {
  props: unknown;
  render: unknown;
}

/** What the framework `F` accepts as a `render` that is given `Props`. */
type Render<F extends Framework, Props> = (F & { props: Props })['render'];

interface ErrorRendering<F extends Framework, Args> {
  /** Draws a call that failed or was cancelled, in place of `render`. */
  renderError?: Render<F, ToolErrorProps<Args>>;
}

/** What the `render` of `useRenderTool` is given, for the schema `S`. */
export type RenderToolProps<S = JsonSchema> = ToolCallProps<ArgsOf<S>>;

export interface RenderToolConfig<F extends Framework, S extends Schema>
  extends NamedFields<S>, ErrorRendering<F, ArgsOf<S>> {
  render: Render<F, RenderToolProps<S>>;
}

export interface ToolCallRendererConfig<F extends Framework, S extends Schema> extends Omit<
  RenderToolConfig<F, S>,
  'parameters'
> {
  args?: S;
}

export interface FrontendToolConfig<F extends Framework, Args>
  extends FrontendToolFields<Args>, ErrorRendering<F, Args> {
  render?: Render<F, ToolCallProps<Args>>;
}

export interface HumanInTheLoopConfig<F extends Framework, Args>
  extends ToolFields<Args>, ErrorRendering<F, Args> {
  render: Render<F, HumanInTheLoopProps<Args>>;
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
