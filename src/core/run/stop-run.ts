import { withTimeout } from '../../util/timers.js';

/** How long the stop route may take to answer. */
const ANSWER_MS = 5000;
/** How long a run that the stop may have overtaken has to show itself. */
const OVERTAKEN_MS = 2000;
/** A server may hold a stopped thread until its running tool returns. After this long, the next request goes anyway. */
const RELEASE_MS = 60_000;

export interface RunToStop {
  /** Resolves to whether the server has stopped the run. */
  requestStop(): Promise<boolean>;
  /** Resolves with the run's first event. It is absent if that has come already. */
  firstEvent?: Promise<void>;
  /** The server ends the stream once it has let go of the thread. */
  ended: Promise<unknown>;
}

const giveUp = (): boolean => false;

/** Ends a run on the server. Resolves when its thread is free, or when waiting for that is of no use. */
export async function stopRun({ requestStop, firstEvent, ended }: RunToStop): Promise<void> {
  const askServer = (): Promise<boolean> => withTimeout(requestStop().catch(giveUp), ANSWER_MS, giveUp);
  // The stop may have overtaken its run, so it is repeated when the run shows itself.
  const repeated = firstEvent?.then(askServer);
  let isStopping = await askServer();
  if (!isStopping && repeated) {
    const hasShown = Promise.race([firstEvent!.then(() => true), ended.then(giveUp)]);
    isStopping = (await withTimeout(hasShown, OVERTAKEN_MS, giveUp)) && (await repeated);
  }
  if (isStopping) await withTimeout(ended, RELEASE_MS, giveUp);
}
