import type { Signal, Type } from '@angular/core';
import type { FrontendToolFields, SchemaOf, ToolFields } from '../shared/registration.js';
import type { Respond, ToolCallError } from '../../core/props.js';
import type { UnknownArgs } from '../../core/schema/types.js';

interface Call<Status, Args, Result> {
  name: string;
  toolCallId: string;
  agentId: string;
  status: Status;
  args: Args;
  /** The same object as `args`. */
  parameters: Args;
  result: Result;
  /** A human-in-the-loop tool's description. */
  description?: string;
  /** Answers a human-in-the-loop call. It is present while the call is `executing`. */
  respond?: Respond;
  /** Only an `errorComponent` gets it. The arguments may then be cut off, or invalid. */
  error?: ToolCallError;
}

/** The value of a card's `toolCall` input. Narrow it by `status`. */
export type AngularToolCall<Args = UnknownArgs> =
  | Call<'in-progress', Partial<Args>, undefined>
  | Call<'executing', Args, undefined>
  | Call<'complete', Args, string>;

/** A component that draws a tool call. */
export interface ToolRenderer<Args = UnknownArgs> {
  readonly toolCall: Signal<AngularToolCall<Args>>;
}

/** A card's input may be typed for these arguments or for any. A card may also have no input. */
type CardType<Args> = Type<ToolRenderer<NoInfer<Args>> | ToolRenderer | (object & { toolCall?: never })>;

export interface Components<Args> {
  component?: CardType<Args>;
  /** Draws a call that failed or was cancelled, in place of `component`. */
  errorComponent?: CardType<Args>;
}

export interface FrontendToolConfig<Args = UnknownArgs> extends FrontendToolFields<Args>, Components<Args> {}

export interface HumanInTheLoopConfig<Args = UnknownArgs> extends ToolFields<Args>, Components<Args> {
  component: CardType<Args>;
}

export interface RenderToolCallConfig<Args = UnknownArgs> extends Components<Args> {
  /** A tool's name, or `*` for every tool that has no renderer. */
  name: string;
  args?: SchemaOf<Args>;
  component: CardType<Args>;
  /** Limits the renderer to one agent. */
  agentId?: string;
}
