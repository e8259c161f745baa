import type { ComponentType } from 'react';
import type { FrontendToolFields, NamedFields, ToolFields } from '../shared/configs.js';
import type { HumanInTheLoopProps, ToolCallProps, ToolErrorProps } from '../../core/props.js';
import type { ArgsOf, JsonSchema, Schema, UnknownArgs } from '../../core/schema/types.js';

/** A function of the props, which may call hooks, or any component. */
export type Render<Props> = ComponentType<Props>;

interface Failing<Args> {
  /** Draws a call that failed or was cancelled, in place of `render`. */
  renderError?: Render<ToolErrorProps<Args>>;
}

/** What the `render` of `useRenderTool` is given, for the schema `S`. */
export type RenderToolProps<S = JsonSchema> = ToolCallProps<ArgsOf<S>>;

export interface RenderToolConfig<S extends Schema = JsonSchema> extends NamedFields<S>, Failing<ArgsOf<S>> {
  render: Render<RenderToolProps<S>>;
}

export interface ReactFrontendTool<Args = UnknownArgs> extends FrontendToolFields<Args>, Failing<Args> {
  render?: Render<ToolCallProps<Args>>;
}

export interface ReactHumanInTheLoop<Args = UnknownArgs> extends ToolFields<Args>, Failing<Args> {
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
