import type { ActivityProps } from '../core/props.js';

/** The props of an activity's card that the built-in views read. */
export type ActivityCardProps = ActivityProps & {
  cardState?: unknown;
  setCardState?(value: unknown): void;
};
