import type { ComponentOptions, SetupContext, VNodeChild, WatchSource } from 'vue';
import type { FrontendToolFields, NamedFields, ToolFields } from '../shared/configs.js';
import type { HumanInTheLoopProps, ToolCallProps, ToolErrorProps } from '../../core/props.js';
import type { ArgsOf, JsonSchema, Schema, UnknownArgs } from '../../core/schema/types.js';

/**
 * A function of the props, or a component, which gets those that it declares. Vue's own `Component` type
 * will not do here: it can be called too, and then a function's props are no longer inferred.
 */
export type Render<Props> =
  | ((props: Props, context: SetupContext) => VNodeChild)
  | (new (...args: never[]) => unknown)
  | ComponentOptions;

export type Deps = readonly WatchSource<unknown>[];

interface Failing<Args> {
  /** Draws a call that failed or was cancelled, in place of `render`. */
  renderError?: Render<ToolErrorProps<Args>>;
}

/** What the `render` of `useRenderTool` is given, for the schema `S`. */
export type RenderToolProps<S = JsonSchema> = ToolCallProps<ArgsOf<S>>;

export interface RenderToolConfig<S extends Schema = JsonSchema> extends NamedFields<S>, Failing<ArgsOf<S>> {
  render: Render<RenderToolProps<S>>;
}

export interface VueFrontendTool<Args = UnknownArgs> extends FrontendToolFields<Args>, Failing<Args> {
  render?: Render<ToolCallProps<Args>>;
}

export interface VueHumanInTheLoop<Args = UnknownArgs> extends ToolFields<Args>, Failing<Args> {
  render: Render<HumanInTheLoopProps<Args>>;
}

export interface ComponentConfig<Args = UnknownArgs> extends ToolFields<Args>, Failing<Args> {
  /** Gets the arguments themselves, partial while they stream. */
  render: Render<Args>;
  followUp?: boolean;
}

export interface ToolCallRendererConfig<S extends Schema> extends Omit<RenderToolConfig<S>, 'parameters'> {
  args?: S;
}
