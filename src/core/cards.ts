// What a view needs in order to draw a tool call, an activity or an interrupt, in any host.
import type { ActivityProps, AnyCallProps, InterruptProps } from './props.js';
import type { Render } from './registry/types.js';
import type { InterruptDetails } from './view-model/types.js';

interface CardOf<Property, Props> {
  /** The property through which a custom element gets `props`. */
  property: Property;
  /** Absent if the built-in card is to be used. An activity has none, and is then not shown. */
  render?: Render<never>;
  props: Props;
  /** What a function or a framework's component is given: `props`, or for a component tool the arguments. */
  input: unknown;
  /** `render` is a `renderApproval`. `input` is then the approval, which an element gets as `approval`. */
  drawsApproval?: boolean;
  /** The props are incomplete, so a renderer that throws on them is not reported. */
  mayThrow?: boolean;
  /** The call may be folded into a group: it has no renderer, or its renderer allows that. */
  foldable?: boolean;
  /** True while an activity's run is going. Its end is a change of the card, though not of its props. */
  live?: boolean;
}

export type CallCard = CardOf<'toolCall', AnyCallProps>;
export type ActivityCard = CardOf<'activity', ActivityProps>;
export type InterruptCard = CardOf<'interrupt', InterruptProps> & { details: InterruptDetails };

/** A renderer together with its props. It is the same object for as long as nothing in it changes. */
export type Card = CallCard | ActivityCard | InterruptCard;
