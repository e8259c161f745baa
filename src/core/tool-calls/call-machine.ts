// The life of a tool call. `docs/architecture.md` draws it.
import type { Transitions } from '../../util/state-machine.js';

export type CallState =
  /** The arguments are arriving. */
  | 'streaming'
  /** The arguments are complete, and it is not yet known who will answer. */
  | 'pending'
  /** It is a question that a person can answer. */
  | 'asking'
  /** A person has answered. The answer is held until the run has ended well. */
  | 'answered'
  /** Its handler waits for earlier calls. */
  | 'queued'
  /** Its handler is running. */
  | 'running'
  /** The server has asked about it through an interrupt. */
  | 'interrupted'
  /** It is the server's, and got no result. It shows as complete, and gets an empty result with the next request. */
  | 'unanswered'
  /** It is the browser's, but will not be run. It shows as cancelled, and gets that result with the next request. */
  | 'abandoned'
  | 'complete'
  | 'failed'
  | 'cancelled';

export type CallEvent =
  | 'startArguments'
  | 'endArguments'
  | 'replaceArguments'
  | 'rename'
  | 'ask'
  | 'answer'
  | 'queue'
  | 'run'
  | 'interrupt'
  | 'leaveUnanswered'
  | 'abandon'
  | 'succeed'
  | 'fail'
  | 'cancel';

/** A result is accepted in every state, because the server or a Stop may overtake whatever the browser is doing. */
const RESULTS = { succeed: 'complete', fail: 'failed', cancel: 'cancelled' } as const;

const TRANSITIONS: Transitions<CallState, CallEvent> = {
  streaming: { ...RESULTS, endArguments: 'pending', replaceArguments: 'pending' },
  pending: {
    ...RESULTS,
    startArguments: 'streaming',
    ask: 'asking',
    queue: 'queued',
    interrupt: 'interrupted',
    leaveUnanswered: 'unanswered',
    abandon: 'abandoned',
  },
  asking: {
    ...RESULTS,
    startArguments: 'streaming',
    rename: 'pending',
    answer: 'answered',
    interrupt: 'interrupted',
    leaveUnanswered: 'unanswered',
    abandon: 'abandoned',
  },
  // The held answer was given to the old name and arguments, so a change to either drops it.
  answered: {
    ...RESULTS,
    startArguments: 'streaming',
    replaceArguments: 'pending',
    rename: 'pending',
    interrupt: 'interrupted',
    abandon: 'abandoned',
  },
  queued: { ...RESULTS, run: 'running', abandon: 'abandoned' },
  running: RESULTS,
  interrupted: {
    ...RESULTS,
    startArguments: 'streaming',
    rename: 'pending',
    leaveUnanswered: 'unanswered',
    abandon: 'abandoned',
  },
  unanswered: {
    ...RESULTS,
    startArguments: 'streaming',
    ask: 'asking',
    interrupt: 'interrupted',
    abandon: 'abandoned',
  },
  abandoned: { ...RESULTS, startArguments: 'streaming', ask: 'asking', interrupt: 'interrupted' },
  complete: RESULTS,
  failed: RESULTS,
  cancelled: RESULTS,
};

/** The state that an event leads to, or `undefined` if the event does not apply in this state. */
export const nextCallState = (state: CallState, event: CallEvent): CallState | undefined =>
  TRANSITIONS[state][event];
