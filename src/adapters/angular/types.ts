import type { Signal, Type } from '@angular/core';
import type { FrontendToolFields, SchemaOf, ToolFields, WithOptional } from '../shared/registration.js';
import type { ApprovalProps, CardStateProps, DataProps, Respond, ToolCallError } from '../../core/props.js';
import type { CardOptions, Title } from '../../core/registry/types.js';
import type { UnknownArgs } from '../../core/schema/types.js';
import type { ContentPart } from '../../protocol/types.js';

interface Call<Status, Args, Result> extends CardStateProps {
  name: string;
  /** What the registration's `title` gives for these arguments. */
  title?: string;
  toolCallId: string;
  agentId: string;
  status: Status;
  args: Args;
  /** The same object as `args`. */
  parameters: Args;
  result: Result;
  /** When `complete`, the result as content parts. A text result is one text part. */
  content?: readonly ContentPart[];
  /** While `executing`, the last value that the handler passed to `progress`, or the last preliminary result. */
  progress?: unknown;
  /** A human-in-the-loop tool's description. */
  description?: string;
  /** Answers a human-in-the-loop call. It is present while the call is `executing`. */
  respond?: Respond;
  /** A question's answer, from the moment it is given until it becomes the `result`. */
  answer?: string;
  /** Only an `errorComponent` gets it. The arguments may then be cut off, or invalid. */
  error?: ToolCallError;
}

/** The value of a card's `toolCall` input. Narrow it by `status`. */
export type AngularToolCall<Args = UnknownArgs, Data = unknown> =
  | (Call<'in-progress', Partial<Args>, undefined> & { data?: undefined })
  | (Call<'executing', Args, undefined> & { data?: undefined })
  | (Call<'complete', Args, string> & DataProps<Data>);

/** A component that draws a tool call. */
export interface ToolRenderer<Args = UnknownArgs, Data = unknown> {
  readonly toolCall: Signal<AngularToolCall<Args, Data>>;
}

/** A card's input may be typed for these arguments or for any. A card may also have no input. */
type CardType<Args, Data = unknown> = Type<
  ToolRenderer<NoInfer<Args>, NoInfer<Data>> | ToolRenderer | (object & { toolCall?: never })
>;

/**
 * Requires a `resultSchema` to give the `data` that the component's input declares. `CardType` cannot, because a signal
 * of any data passes for a signal of `unknown`. `CardData` is inferred from the component alone.
 */
export interface ResultFitsCard<CardData> {
  component?: Type<
    | {
        readonly toolCall: Signal<
          { status: 'in-progress' | 'executing' } | { status: 'complete'; data?: CardData }
        >;
      }
    | object
  >;
  resultSchema?: SchemaOf<NoInfer<CardData>>;
}

/** A component that draws an open approval. */
export interface ApprovalRenderer<Args = UnknownArgs> {
  readonly approval: Signal<ApprovalProps<Args>>;
}

export interface ApprovalComponent<Args> {
  /** Draws an open approval of a call, in place of the built-in approval card. */
  approvalComponent?: Type<ApprovalRenderer<NoInfer<Args>> | ApprovalRenderer>;
}

export interface Components<Args, Data = unknown> {
  component?: CardType<Args, Data>;
  /** Draws a call that failed or was cancelled, in place of `component`. */
  errorComponent?: CardType<Args>;
}

export interface FrontendToolConfig<Args = UnknownArgs, Data = unknown>
  extends FrontendToolFields<Args, Data>, Components<Args, Data>, ApprovalComponent<Args> {}

export interface HumanInTheLoopConfig<Args = UnknownArgs, Data = unknown>
  extends ToolFields<Args, Data>, Components<Args, Data> {
  component: CardType<Args, Data>;
  /** With `false`, the answer waits for the next message instead of starting a run. */
  followUp?: boolean;
}

export interface ComponentConfig<Args = UnknownArgs> extends ToolFields<Args, never> {
  /** Each argument goes to the input of its name. While the arguments stream, an input may not be set yet. */
  component: Type<object>;
  errorComponent?: CardType<Args>;
  /** With `false`, the call waits for the next message instead of starting a run. */
  followUp?: boolean;
}

export interface RenderToolCallConfig<Args = UnknownArgs, Data = unknown>
  extends Components<Args, Data>, ApprovalComponent<Args>, CardOptions<Args, SchemaOf<Data>> {
  /** A tool's name, or `*` for every tool that has no renderer. */
  name: string;
  args?: SchemaOf<Args>;
  component: CardType<Args, Data>;
  /** Limits the renderer to one agent. */
  agentId?: string;
}

/** A tool that has a title or an `approvalComponent` needs no `component`, as the built-in card can draw it. */
export type RenderToolCallOptions<Args, Data> =
  | RenderToolCallConfig<Args, Data>
  | (WithOptional<RenderToolCallConfig<Args, Data>, 'component'> & { title: Title<Args> })
  | (WithOptional<RenderToolCallConfig<Args, Data>, 'component'> & Required<ApprovalComponent<Args>>);
