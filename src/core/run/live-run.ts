// The protocol does not mark where a replay turns live. This guesses it from how long the replay stays in a run.
import type { RunStream } from './run-stream.js';

/** A replay that is still inside a run after this long is taken to be live. */
const LIVE_RUN_MS = 250;
/** A replay that has passed more runs than this in that time is still delivering a long history. */
const HISTORY_RUNS = 5;

/** A thread that is being restored, as the run loop sees it. */
interface Restoring {
  /** The replay, once it has been requested. */
  stream(): RunStream | undefined;
  /** Whether the thread is in the middle of a run, here or in the tab that leads. */
  isMidRun(): boolean;
  /** Called at every check that finds a live run. */
  onLiveRun(): void;
}

/** Checks for a live run at intervals, until `signal` aborts or the returned function is called. */
export function watchForLiveRun(restoring: Restoring, signal: AbortSignal): () => void {
  const timer = setInterval(() => {
    const stream = restoring.stream();
    const isPassingHistory = !!stream && stream.takeEndedRuns() > HISTORY_RUNS;
    if (isPassingHistory || !restoring.isMidRun()) return;
    stream?.followLiveRun();
    restoring.onLiveRun();
  }, LIVE_RUN_MS);
  const stopWatching = (): void => clearInterval(timer);
  // Restoring may never end by itself, as when a runtime does not answer.
  signal.addEventListener('abort', stopWatching);
  return stopWatching;
}
