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
  /** Its handler waits for a person to approve the call. */
  | 'awaitingApproval'
  /** Its name or arguments changed under an approval, which has to be asked again. */
  | 'outdated'
  /** It was approved, and its handler waits for earlier calls. */
  | 'approved'
  /** Its handler runs as soon as the store knows that it is this page which starts it. */
  | 'starting'
  /** Its handler is running. */
  | 'running'
  /** Its handler was started in another page, which may or may not still be there. */
  | 'runningElsewhere'
  /** The server has asked about it through an interrupt. */
  | 'interrupted'
  /** The request that lets it go on has left, and the server has yet to say what came of it. */
  | 'resuming'
  /** It is the server's, which will run it on the next request if that has no result for it. */
  | 'deferred'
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
  | 'askApproval'
  | 'approve'
  | 'reopen'
  | 'start'
  | 'postpone'
  | 'run'
  | 'runElsewhere'
  | 'interrupt'
  | 'defer'
  | 'resume'
  | 'leaveUnanswered'
  | 'abandon'
  | 'withdraw'
  | 'undoAnswer'
  | 'succeed'
  | 'fail'
  | 'cancel';

/** The events by which the run loop says what is to become of a call. The other events have methods of their own. */
export type CallDecision = Extract<
  CallEvent,
  | 'ask'
  | 'queue'
  | 'start'
  | 'postpone'
  | 'run'
  | 'interrupt'
  | 'defer'
  | 'resume'
  | 'leaveUnanswered'
  | 'abandon'
>;

/** How the pieces of a `ToolCall` read and change its state. */
export interface CallControl {
  state(): CallState;
  /** Returns whether the event applied in the present state. */
  transition(event: CallEvent): boolean;
  /** Tells the call's listeners of a change that leaves its state as it is. */
  refresh(): void;
}

/** A result is accepted in every state, because the server or a Stop may overtake whatever the browser is doing. */
const RESULTS = { succeed: 'complete', fail: 'failed', cancel: 'cancelled' } as const;

/** Another page may have gone further with a call than this one has, so any state before the handler accepts these. */
const GATE = {
  askApproval: 'awaitingApproval',
  approve: 'approved',
  runElsewhere: 'runningElsewhere',
} as const;

/** The answer to an interrupt has moved the call on, but another device turns out to have answered first. */
const UNDO = { undoAnswer: 'pending' } as const;

/** An approval is about one name and one set of arguments. */
const CHANGED = { replaceArguments: 'outdated', rename: 'outdated' } as const;

const TRANSITIONS: Transitions<CallState, CallEvent> = {
  streaming: { ...RESULTS, endArguments: 'pending', replaceArguments: 'pending' },
  pending: {
    ...RESULTS,
    ...GATE,
    startArguments: 'streaming',
    ask: 'asking',
    queue: 'queued',
    interrupt: 'interrupted',
    defer: 'deferred',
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
  queued: { ...RESULTS, ...GATE, start: 'starting', abandon: 'abandoned' },
  awaitingApproval: { ...RESULTS, ...GATE, ...CHANGED, abandon: 'abandoned' },
  outdated: { ...RESULTS, ...GATE, abandon: 'abandoned' },
  approved: {
    ...RESULTS,
    ...UNDO,
    ...CHANGED,
    ask: 'asking',
    reopen: 'awaitingApproval',
    start: 'starting',
    runElsewhere: 'runningElsewhere',
    abandon: 'abandoned',
  },
  starting: { ...RESULTS, ...UNDO, run: 'running', postpone: 'approved', runElsewhere: 'runningElsewhere' },
  running: RESULTS,
  runningElsewhere: RESULTS,
  interrupted: {
    ...RESULTS,
    ...GATE,
    resume: 'resuming',
    startArguments: 'streaming',
    rename: 'pending',
    leaveUnanswered: 'unanswered',
    abandon: 'abandoned',
  },
  deferred: { ...RESULTS, interrupt: 'interrupted', resume: 'resuming', leaveUnanswered: 'unanswered' },
  resuming: {
    ...RESULTS,
    ...GATE,
    startArguments: 'streaming',
    interrupt: 'interrupted',
    ask: 'asking',
    queue: 'queued',
    leaveUnanswered: 'unanswered',
    abandon: 'abandoned',
  },
  unanswered: {
    ...RESULTS,
    ...GATE,
    startArguments: 'streaming',
    ask: 'asking',
    interrupt: 'interrupted',
    abandon: 'abandoned',
  },
  abandoned: { ...RESULTS, ...GATE, startArguments: 'streaming', ask: 'asking', interrupt: 'interrupted' },
  complete: RESULTS,
  failed: RESULTS,
  // A person may decline a call that another device turns out to have started already.
  cancelled: { ...RESULTS, ...UNDO, withdraw: 'awaitingApproval' },
};

/** The state that an event leads to, or `undefined` if the event does not apply in this state. */
export const nextCallState = (state: CallState, event: CallEvent): CallState | undefined =>
  TRANSITIONS[state][event];
