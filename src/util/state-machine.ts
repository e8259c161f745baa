/** For each state, the events that it accepts and the state that each leads to. */
export type Transitions<State extends string, Event extends string> = Record<
  State,
  Partial<Record<Event, State>>
>;
