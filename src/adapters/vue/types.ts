import type { ComponentOptions, SetupContext, VNodeChild, WatchSource } from 'vue';
import type { JsonSchema, Schema, UnknownArgs } from '../../core/schema/types.js';
import type * as Shared from '../shared/hook-configs.js';
import type { Untyped } from '../shared/interrupts.js';
import type * as Renderers from '../shared/renderer-configs.js';

/**
 * A function of the props, or a component, which gets the props that it declares. Vue's own `Component` type is
 * not used, because it is callable too, and TypeScript would then stop inferring a function's props.
 */
type Render<Props> =
  | ((props: Props, context: SetupContext) => VNodeChild)
  | (new (...args: never[]) => unknown)
  | ComponentOptions;

interface Vue extends Shared.Framework {
  render: Render<this['props']>;
}

export type Deps = readonly WatchSource<unknown>[];

export type RenderToolConfig<
  S extends Schema = JsonSchema,
  R extends Schema = JsonSchema,
> = Shared.RenderToolConfig<Vue, S, R>;
export type RenderToolOptions<S extends Schema, R extends Schema> = Shared.RenderToolOptions<Vue, S, R>;
export type ToolCallRendererConfig<S extends Schema, R extends Schema> = Shared.ToolCallRendererConfig<
  Vue,
  S,
  R
>;
export type VueFrontendTool<Args = UnknownArgs, Data = unknown> = Shared.FrontendToolConfig<Vue, Args, Data>;
export type VueHumanInTheLoop<Args = UnknownArgs, Data = unknown> = Shared.HumanInTheLoopConfig<
  Vue,
  Args,
  Data
>;
export type ComponentConfig<Args = UnknownArgs> = Shared.ComponentConfig<Vue, Args>;
export type InterruptConfig<Value = Untyped, Result = Untyped> = Shared.InterruptConfig<Vue, Value, Result>;
export type RenderToolCallOptions = Shared.RenderToolCallOptions<Vue>;
export type MessageRendererConfig = Renderers.MessageRendererConfig<Vue>;
export type CodeRendererConfig = Renderers.CodeRendererConfig<Vue>;
export type LinkRendererConfig = Renderers.LinkRendererConfig<Vue>;
export type GroupRendererConfig = Renderers.GroupRendererConfig<Vue>;
export type ActivityRendererConfig<Content> = Renderers.ActivityRendererConfig<Vue, Content>;
