// The states of the run loop, and those of its connection, which run beside them. `docs/architecture.md` draws them.
import type { Transitions } from '../../util/state-machine.js';
import type { ChatStatus, ConnectionStatus } from '../props.js';

export type LoopState =
  /** Nothing is going on. */
  | 'idle'
  /** Something has changed, and the loop is finding out whether that gives it work. */
  | 'checking'
  /** There is work to do. If another tab leads, the loop waits for the lead. */
  | 'starting'
  /** The thread is being loaded or replayed. */
  | 'restoring'
  /** Restoring has found a run that is still going, and the loop is watching it. */
  | 'following'
  /** A request is being prepared, or its reply is streaming. */
  | 'requesting'
  /** A handler, or the validation of a call's arguments, is running. */
  | 'executing';

export type LoopEvent =
  /** Tools came or went, another tab wrote, or one of several questions was answered. */
  | 'check'
  /** A message, a run or a retry was asked for, the last question was answered, or another tab began a run. */
  | 'work'
  | 'restore'
  | 'liveRunFound'
  | 'request'
  | 'execute'
  /** Nothing is left to do, or a run failed, or it was stopped. */
  | 'rest';

/** Once the loop leads, every step ends in one of these. */
const NEXT_STEP = { request: 'requesting', execute: 'executing', rest: 'idle' } as const;

const TRANSITIONS: Transitions<LoopState, LoopEvent> = {
  idle: { check: 'checking', work: 'starting', restore: 'restoring' },
  checking: { ...NEXT_STEP, work: 'starting' },
  starting: NEXT_STEP,
  restoring: { ...NEXT_STEP, liveRunFound: 'following' },
  following: NEXT_STEP,
  requesting: NEXT_STEP,
  executing: NEXT_STEP,
};

/** The status that each state shows. Where there is none, it depends on whether a question is open. */
const STATUSES: Record<LoopState, ChatStatus | undefined> = {
  idle: undefined,
  checking: undefined,
  starting: 'running',
  restoring: 'connecting',
  following: 'running',
  requesting: 'running',
  executing: 'running',
};

/** The state that an event leads to. An event that does not apply leaves the state as it is. */
export const nextLoopState = (state: LoopState, event: LoopEvent): LoopState =>
  TRANSITIONS[state][event] ?? state;

/** `running` or `connecting` if the loop is visibly busy in this state, and otherwise `undefined`. */
export const busyStatus = (state: LoopState): ChatStatus | undefined => STATUSES[state];

export type ConnectionState =
  /** The loop has no request. */
  | 'closed'
  /** A request is being made, or its events are arriving. */
  | 'listening'
  /** No event has come for a long time. The request stays open. */
  | 'silent'
  /** The connection broke in the middle of a run, and the loop waits before it tries to rejoin. */
  | 'dropped'
  /** The loop has asked for the run again, and has not reached it yet. */
  | 'rejoining';

export type ConnectionEvent =
  | 'open'
  /** An event has arrived. */
  | 'hear'
  | 'silence'
  | 'drop'
  | 'rejoin'
  | 'close';

/** The loop may go on to its next step from any state of the connection. */
const NEXT_REQUEST = { open: 'listening', close: 'closed' } as const;

const CONNECTION_TRANSITIONS: Transitions<ConnectionState, ConnectionEvent> = {
  closed: NEXT_REQUEST,
  listening: { ...NEXT_REQUEST, silence: 'silent', drop: 'dropped', rejoin: 'rejoining' },
  silent: { ...NEXT_REQUEST, hear: 'listening', drop: 'dropped', rejoin: 'rejoining' },
  dropped: { ...NEXT_REQUEST, rejoin: 'rejoining' },
  rejoining: { ...NEXT_REQUEST, hear: 'listening', silence: 'silent', drop: 'dropped' },
};

const CONNECTION_STATUSES: Record<ConnectionState, ConnectionStatus> = {
  closed: 'ok',
  listening: 'ok',
  silent: 'silent',
  dropped: 'reconnecting',
  rejoining: 'reconnecting',
};

export const nextConnectionState = (state: ConnectionState, event: ConnectionEvent): ConnectionState =>
  CONNECTION_TRANSITIONS[state][event] ?? state;

export const connectionStatus = (state: ConnectionState): ConnectionStatus => CONNECTION_STATUSES[state];

/** Whether a long time without an event means something in this state. */
export const expectsEvents = (state: ConnectionState): boolean => !!CONNECTION_TRANSITIONS[state].silence;
