import type { ComponentType } from 'react';
import type { JsonSchema, Schema, UnknownArgs } from '../../core/schema/types.js';
import type * as Shared from '../shared/hook-configs.js';
import type { Untyped } from '../shared/interrupts.js';
import type * as Renderers from '../shared/renderer-configs.js';

interface React extends Shared.Framework {
  /** A function of the props, which may call hooks, or any component. */
  render: ComponentType<this['props']>;
}

export type RenderToolConfig<
  S extends Schema = JsonSchema,
  R extends Schema = JsonSchema,
> = Shared.RenderToolConfig<React, S, R>;
export type RenderToolOptions<S extends Schema, R extends Schema> = Shared.RenderToolOptions<React, S, R>;
export type ToolCallRendererConfig<S extends Schema, R extends Schema> = Shared.ToolCallRendererConfig<
  React,
  S,
  R
>;
export type ReactFrontendTool<Args = UnknownArgs, Data = unknown> = Shared.FrontendToolConfig<
  React,
  Args,
  Data
>;
export type ReactHumanInTheLoop<Args = UnknownArgs, Data = unknown> = Shared.HumanInTheLoopConfig<
  React,
  Args,
  Data
>;
export type ComponentConfig<Args = UnknownArgs> = Shared.ComponentConfig<React, Args>;
export type InterruptConfig<Value = Untyped, Result = Untyped> = Shared.InterruptConfig<React, Value, Result>;
export type RenderToolCallOptions = Shared.RenderToolCallOptions<React>;
export type MessageRendererConfig = Renderers.MessageRendererConfig<React>;
export type CodeRendererConfig = Renderers.CodeRendererConfig<React>;
export type LinkRendererConfig = Renderers.LinkRendererConfig<React>;
export type GroupRendererConfig = Renderers.GroupRendererConfig<React>;
export type ActivityRendererConfig<Content> = Renderers.ActivityRendererConfig<React, Content>;
