import type { Problem } from '../../protocol/problems.js';
import type { RunStep } from '../../protocol/types.js';
import { defined, type JsonObject, reuseUnchanged } from '../../util/json.js';
import { Observable } from '../../util/observable.js';
import { shallowEqual } from '../../util/shallow-equal.js';

export interface RunStart {
  /** How many messages the request had. */
  messageCount: number;
  state: JsonObject;
}

export interface RunData {
  /** A request was posted, and its end has not been seen. */
  inFlight: boolean;
  /** The agent has results or answers that it has not been sent. */
  followUpDue: boolean;
  /** The ids of messages that left the path, until a run has told the server. */
  dropped: readonly string[];
  /** Another branch was selected or begun, and no run has told the server yet. */
  pathChanged?: boolean;
  /** How often that has happened. */
  pathChangeCount?: number;
  /** The ids of the alternatives that were deleted, which a replay must not bring back. */
  deletedTurns?: readonly string[];
  /** How many forks the thread has on a runtime. */
  forkCount?: number;
  /** The id of the last run that was posted, unless it has finished or was stopped. */
  unfinishedRunId?: string;
  /** Where that run began. It is kept for an agent that can rejoin it, which needs to be given the same request. */
  runStart?: RunStart;
  /** The last run was stopped, and nothing has been asked since. */
  stopped?: boolean;
  /** Why the last run failed. */
  failure?: Problem;
  /** The steps of the last run, if it named any. */
  steps?: readonly RunStep[];
  /** The forwarded props of an unfinished request that Retry must repeat, even after a reload. */
  retryProps?: JsonObject;
}

const NO_STEPS: readonly RunStep[] = [];

export const NO_RUN: RunData = { inFlight: false, followUpDue: false, dropped: [] };

/** Where a thread stands with the agent: what a reload or another tab needs in order to carry on. */
export class RunState extends Observable implements Readonly<RunData> {
  #data = NO_RUN;

  get inFlight(): boolean {
    return this.#data.inFlight;
  }

  get followUpDue(): boolean {
    return this.#data.followUpDue;
  }

  get dropped(): readonly string[] {
    return this.#data.dropped;
  }

  get pathChanged(): boolean | undefined {
    return this.#data.pathChanged;
  }

  get pathChangeCount(): number {
    return this.#data.pathChangeCount ?? 0;
  }

  get deletedTurns(): readonly string[] {
    return this.#data.deletedTurns ?? [];
  }

  get forkCount(): number {
    return this.#data.forkCount ?? 0;
  }

  get unfinishedRunId(): string | undefined {
    return this.#data.unfinishedRunId;
  }

  get runStart(): RunStart | undefined {
    return this.#data.runStart;
  }

  get stopped(): boolean {
    return !!this.#data.stopped;
  }

  get failure(): Problem | undefined {
    return this.#data.failure;
  }

  get retryProps(): JsonObject | undefined {
    return this.#data.retryProps;
  }

  get steps(): readonly RunStep[] {
    return this.#data.steps ?? NO_STEPS;
  }

  /** A request is about to be posted. It carries all that the agent has yet to hear. */
  start(): void {
    this.#update({
      inFlight: true,
      followUpDue: false,
      failure: undefined,
      steps: undefined,
      stopped: undefined,
    });
  }

  setUnfinishedRun(unfinishedRunId: string | undefined, runStart?: RunStart): void {
    this.#update({ unfinishedRunId, runStart });
  }

  setStopped(stopped: boolean): void {
    this.#update({ stopped: stopped || undefined });
  }

  end(): void {
    this.endSteps('interrupted');
    const retryProps = this.failure ? this.retryProps : undefined;
    this.#update({ inFlight: false, unfinishedRunId: undefined, runStart: undefined, retryProps });
  }

  fail(failure: Problem): void {
    this.endSteps('interrupted');
    this.#update({ inFlight: false, failure });
  }

  clearFailure(): void {
    this.#update({ failure: undefined });
  }

  requireFollowUp(): void {
    this.#update({ followUpDue: true });
  }

  cancelFollowUp(): void {
    this.#update({ followUpDue: false });
  }

  setRetryProps(retryProps: JsonObject | undefined): void {
    this.#update({ retryProps });
  }

  /** What was due or unfinished belongs to the branch that was left. */
  notePathChange(dropped: readonly string[]): void {
    this.#update({
      dropped,
      pathChanged: true,
      pathChangeCount: this.pathChangeCount + 1,
      followUpDue: false,
      unfinishedRunId: undefined,
      runStart: undefined,
      stopped: undefined,
      retryProps: undefined,
    });
  }

  /** A run has told the server which branch is selected. */
  clearPathChange(): void {
    if (this.pathChanged || this.dropped.length) this.#update({ dropped: [], pathChanged: undefined });
  }

  addDeletedTurns(ids: readonly string[]): void {
    const deletedTurns = [...new Set([...this.deletedTurns, ...ids])];
    if (deletedTurns.length > this.deletedTurns.length) this.#update({ deletedTurns });
  }

  /** A replay has found a run that followed so many changes of branch. */
  raisePathChangeCount(count: number): void {
    if (count > this.pathChangeCount) this.#update({ pathChangeCount: count });
  }

  setForkCount(forkCount: number): void {
    this.#update({ forkCount });
  }

  setSteps(steps: readonly RunStep[]): void {
    this.#update({ steps: steps.length ? reuseUnchanged(this.#data.steps, steps) : undefined });
  }

  /** Gives a status to the steps that are still running. */
  endSteps(status: RunStep['status']): void {
    this.setSteps(this.steps.map((step) => (step.status === 'running' ? { ...step, status } : step)));
  }

  /** A failure's cause may be anything, so it is left out. */
  toData(): RunData {
    const { failure, ...data } = defined(this.#data);
    if (!failure) return data;
    const { code, message, retryAt } = failure;
    return { ...data, failure: defined({ code, message, retryAt }) };
  }

  load(data: RunData): void {
    this.#update({
      failure: undefined,
      unfinishedRunId: undefined,
      runStart: undefined,
      stopped: undefined,
      retryProps: undefined,
      pathChanged: undefined,
      steps: undefined,
      ...data,
    });
  }

  #update(fields: Partial<RunData>): void {
    const data = { ...this.#data, ...fields };
    if (shallowEqual(data, this.#data)) return;
    this.#data = data;
    this.notify();
  }
}
