import type { Card } from '../../core/cards.js';
import type { Conversation } from '../../headless/conversation.js';
import type { InterruptProps } from '../../core/props.js';
import { isLegacyInterrupt } from '../../core/dialects/langgraph.js';
import { leafParts } from '../../core/view-model/leaf-parts.js';
import type { Interrupt } from '../../protocol/types.js';
import { throttledStore, type Store } from './throttled-store.js';

// eslint-disable-next-line @typescript-eslint/no-explicit-any -- hosts read what an agent sent without casts
export type Untyped = any;

/** `value` is what LangGraph's `interrupt()` was given, or else the AG-UI interrupt itself. */
export interface InterruptEvent<Value = Untyped> {
  name: string;
  value: Value;
}

export interface InterruptHandlerProps<Value = Untyped> {
  event: InterruptEvent<Value>;
  interrupt: Interrupt;
  /** All that are open, this one included. */
  interrupts: Interrupt[];
  /** Answers this interrupt, or the one with the id. The run resumes when all have an answer. */
  resolve(payload?: unknown, id?: string): void;
  cancel(id?: string): void;
}

export interface InterruptRenderProps<
  Value = Untyped,
  Result = Untyped,
> extends InterruptHandlerProps<Value> {
  /** What `handler` gave, and `null` until then. */
  result: Result | null;
}

/** What `useInterrupt` takes, apart from `render`. */
export interface InterruptOptions<Value = Untyped, Result = Untyped> {
  reason?: string;
  agentId?: string;
  enabled?: (event: InterruptEvent<Value>) => boolean;
  /** Runs once for each interrupt, when its card appears. */
  handler?: (props: InterruptHandlerProps<Value>) => Result | Promise<Result>;
  /** With `false` the chat shows nothing, and the hook returns the card. */
  renderInChat?: boolean;
}

export type InterruptCard = Extract<Card, { property: 'interrupt' }>;

export const toInterruptEvent = (interrupt: Interrupt): InterruptEvent => ({
  name: 'on_interrupt',
  value: isLegacyInterrupt(interrupt) ? interrupt.metadata?.value : interrupt,
});

function openInterruptCards(conversation: Conversation): InterruptCard[] {
  return conversation.turns
    .flatMap((turn) => leafParts(turn.parts).filter((part) => part.type === 'interrupt'))
    .filter((part) => part.status === 'open')
    .map((part) => conversation.cardOf(part) as InterruptCard);
}

/** The cards of the interrupts that wait for an answer. */
export const interruptStore = (conversation: Conversation): Store<InterruptCard[]> =>
  throttledStore<InterruptCard[]>(
    (previous) => {
      const open = openInterruptCards(conversation);
      const isSame = previous?.length === open.length && open.every((card, i) => card === previous[i]);
      return isSame ? previous : open;
    },
    (onChange) => (['turn', 'turns', 'registry'] as const).map((type) => conversation.on(type, onChange)),
  );

/** Extends the core's props for one interrupt, so that they can also list and answer the other open ones. */
export function toHandlerProps(own: InterruptProps, open: InterruptCard[]): InterruptHandlerProps {
  const propsOf = (id: unknown): InterruptProps => {
    // `onClick={cancel}` passes an event where the id would be.
    if (typeof id !== 'string' || id === own.interrupt.id) return own;
    const other = open.find(({ props }) => props.interrupt.id === id);
    if (!other) throw new Error(`No interrupt with the id "${id}" is open.`);
    return other.props;
  };
  return {
    event: toInterruptEvent(own.interrupt),
    interrupt: own.interrupt,
    interrupts: open.map(({ props }) => props.interrupt),
    resolve: (payload, id) => propsOf(id).resolve(payload),
    cancel: (id) => propsOf(id).cancel(),
  };
}

/** Runs the hook's `handler`. If it throws, the error is reported and the interrupt stays open with no result. */
export async function runHandler(
  { handler }: InterruptOptions,
  props: InterruptHandlerProps,
  conversation: Conversation,
): Promise<unknown> {
  try {
    return (await handler?.(props)) ?? null;
  } catch (error) {
    conversation.report('handler-failed', `The handler of an interrupt threw: ${String(error)}`, error);
    return null;
  }
}
