import type { RunOptions } from '../props.js';

/** It gets the options of the run that is about to be posted, or nothing for a replay. */
export type Preparation = (request?: RunOptions) => unknown;

/** What a request has to wait for before it is built. It outlives the run loops, which come and go with threads. */
export class RequestGate {
  readonly #preparations = new Set<Preparation>();
  /** By thread: a stopped run that the server has not let go of yet. */
  readonly #stopping = new Map<string, Promise<unknown>>();

  /** Makes every request wait for `prepare`, which may give forwarded props. Returns a function that undoes it. */
  addPreparation(prepare: Preparation): () => void {
    this.#preparations.add(prepare);
    return () => void this.#preparations.delete(prepare);
  }

  /** Holds a thread's requests back until `stopped` resolves. */
  waitForStop(threadId: string, stopped: Promise<unknown>): void {
    const done = stopped.then(() => this.#stopping.delete(threadId));
    this.#stopping.set(threadId, done);
  }

  /** Resolves when a request may be made, with the forwarded props that the preparations add to it. */
  async pass(threadId: string, request?: RunOptions): Promise<object> {
    await this.#stopping.get(threadId);
    const added = await Promise.all([...this.#preparations].map((prepare) => prepare(request)));
    return Object.assign({}, ...added);
  }
}
