import type { Warn } from '../../protocol/problems.js';
import type { AgentEvent } from '../../protocol/types.js';
import type { Scope } from '../registry/scope.js';
import type { Thread } from '../thread/thread.js';

/** What the readers of one run share. */
export interface RunContext {
  readonly thread: Thread;
  readonly scope: Scope;
  /** The events are history, not the answer to a request of this page. */
  readonly replay: boolean;
  /** Warns once for each code. */
  readonly warn: Warn;
  /** An id for something that came without one. A replay of the run is given the same ids. */
  inventId(event: AgentEvent): string;
  /** How many cards the run has added. Text that goes on after a card is shown below it. */
  cards: number;
}
