// When a run whose connection broke is rejoined, and for how long. The run itself is never posted again here.
import { type ErrorCode, httpStatusOf } from '../../protocol/problems.js';
import type { Ending } from '../ingest/run-reader.js';
import type { RunStream } from './run-stream.js';

const FIRST_DELAY_MS = 1000;
const MAX_DELAY_MS = 30_000;
const MAX_FAILURES = 5;
/** Gateways cut long requests. An attempt that followed the run for this long has worked, even with nothing new. */
const STABLE_MS = 10_000;

/** The failures that say nothing about the run. The last is what an agent in the page throws. */
const BREAKS: ErrorCode[] = ['network', 'incomplete-run', 'request-failed'];
const NOT_ALLOWED = [401, 403];
const GATEWAY_ERRORS = [502, 503, 504];

/** A stream that is over. One that was to rejoin a run has no ending if the server does not have that run. */
export interface EndedStream {
  stream: RunStream;
  ending?: Ending;
}

export interface RejoinSteps {
  /** Resolves when it is time for the next attempt. `broken` is the stream that ended last. */
  wait(ms: number, broken: RunStream): Promise<void>;
  /** Reads the run again from its start. */
  attempt(): Promise<EndedStream>;
}

/** Whether a stream ended by the run's own final event. */
export const isFinal = (ending: Ending): boolean =>
  ending.type !== 'failed' || ending.problem.code === 'run-failed';

/** Whether the connection broke while the run may still be going. */
export const hasDropped = ({ stream, ending }: EndedStream): boolean =>
  stream.posted && stream.midRun && ending?.type === 'failed' && BREAKS.includes(ending.problem.code);

/** Whether an attempt has left it open if the server has the run. Posting it again might then run the agent twice. */
export function wasUnreachable({ ending }: EndedStream): boolean {
  if (ending?.type !== 'failed') return false;
  return ending.problem.code === 'network' || GATEWAY_ERRORS.includes(httpStatusOf(ending.problem) ?? 0);
}

/** Whether a request is known not to have started a run: it never left, or the server itself refused it. */
export const neverStarted = (first: EndedStream): boolean =>
  !first.stream.posted ||
  (first.ending?.type === 'failed' && first.ending.problem.code === 'http' && !wasUnreachable(first));

/** Tries to rejoin until the run has ended. Resolves to its ending, or to the failure if that is given up. */
export async function keepRejoining(
  dropped: EndedStream,
  steps: RejoinSteps,
  signal: AbortSignal,
): Promise<Ending | undefined> {
  let mostEvents = dropped.stream.eventsInRun;
  let broken = dropped.stream;
  let failures = 0;
  let retryAt = 0;
  // A request that got no answer has most likely never arrived, so one look is enough.
  while (failures < (mostEvents ? MAX_FAILURES : 1)) {
    const delay = Math.max(FIRST_DELAY_MS * 2 ** failures, retryAt - Date.now());
    await steps.wait(Math.min(delay, MAX_DELAY_MS), broken);
    if (signal.aborted) break;
    const startedAt = Date.now();
    const { stream, ending } = await steps.attempt();
    if (!ending || signal.aborted) break;
    if (ending.type !== 'failed' || isFinal(ending)) return ending;

    const status = httpStatusOf(ending.problem) ?? 0;
    if (NOT_ALLOWED.includes(status)) return ending;
    if (status === 404) break;
    const wasStable = stream.receivedEvent && Date.now() - startedAt >= STABLE_MS;
    failures = stream.eventsInRun > mostEvents || wasStable ? 0 : failures + 1;
    mostEvents = Math.max(mostEvents, stream.eventsInRun);
    retryAt = ending.problem.retryAt ?? 0;
    broken = stream;
  }
  return dropped.ending;
}
