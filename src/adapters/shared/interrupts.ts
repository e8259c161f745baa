import type { Card } from '../../core/cards.js';
import type { Conversation } from '../../headless/conversation.js';
import type { InterruptProps } from '../../core/props.js';
import { LEGACY_INTERRUPT } from '../../core/thread/entries.js';
import type { Interrupt } from '../../protocol/types.js';
import { pacedStore, type Store } from './store.js';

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

export const eventOf = (interrupt: Interrupt): InterruptEvent => ({
  name: LEGACY_INTERRUPT,
  value: interrupt.reason === LEGACY_INTERRUPT ? interrupt.metadata?.value : interrupt,
});

/** The cards of the interrupts that wait for an answer. */
export const interruptStore = (conversation: Conversation): Store<InterruptCard[]> =>
  pacedStore<InterruptCard[]>(
    (previous) => {
      const open = conversation.entries
        .filter((entry) => entry.kind === 'interrupt')
        .filter((entry) => entry.status === 'open')
        .map((entry) => conversation.card(entry) as InterruptCard);
      return previous?.length === open.length && open.every((card, i) => card === previous[i])
        ? previous
        : open;
    },
    (changed) => (['change', 'delta', 'registry'] as const).map((type) => conversation.on(type, changed)),
  );

/** Widens the core's props for one interrupt to reach the others that are open. */
export function withOthers(own: InterruptProps, open: InterruptCard[]): InterruptHandlerProps {
  const pick = (id: unknown): InterruptProps => {
    if (typeof id !== 'string' || id === own.interrupt.id) return own; // `onClick={cancel}` passes an event.
    const other = open.find(({ props }) => props.interrupt.id === id);
    if (!other) throw new Error(`No interrupt with the id "${id}" is open.`);
    return other.props;
  };
  return {
    event: eventOf(own.interrupt),
    interrupt: own.interrupt,
    interrupts: open.map(({ props }) => props.interrupt),
    resolve: (payload, id) => pick(id).resolve(payload),
    cancel: (id) => pick(id).cancel(),
  };
}

/** A handler that fails is reported, and leaves the question to be answered without its result. */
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
