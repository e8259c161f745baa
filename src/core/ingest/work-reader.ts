import { readId, readObject } from '../../protocol/read-fields.js';
import type { AgentEvent } from '../../protocol/types.js';
import { freeId } from '../../util/ids.js';
import { defined, nonEmpty, toText } from '../../util/json.js';
import { type SubagentDetails, type SubagentEntry, subagentEntryId } from '../transcript/subagent-entry.js';
import { sumUsage } from '../usage.js';
import type { ReadContext } from './read-context.js';

/** A graph may loop for thousands of steps. Only the latest are kept, so that each costs the same. */
const MAX_STEPS = 50;

/** Reads how one run goes about its work: its steps, its sub-agents and the tokens that it used. */
export class WorkReader {
  #hasUsage = false;

  constructor(private readonly context: ReadContext) {}

  stepStarted(event: AgentEvent): void {
    const { run } = this.context.thread;
    const name = nonEmpty(event.stepName);
    if (!name) return;
    const step = defined({ name, status: 'running' as const, subagentRunId: readId(event.subagentRunId) });
    run.setSteps([...run.steps, step].slice(-MAX_STEPS));
  }

  stepFinished(event: AgentEvent): void {
    const { run } = this.context.thread;
    const owner = readId(event.subagentRunId);
    const finished = run.steps.find(
      ({ name, status, subagentRunId }) =>
        status === 'running' && name === event.stepName && subagentRunId === owner,
    );
    run.setSteps(run.steps.map((step) => (step === finished ? { ...step, status: 'complete' } : step)));
  }

  subagentStarted(event: AgentEvent): void {
    const description = defined({ name: nonEmpty(event.name), description: nonEmpty(event.description) });
    this.#updateSubagent(event, { ...description, state: 'running', error: undefined });
  }

  subagentFinished(event: AgentEvent): void {
    const outcome = readObject(event.outcome)?.type ?? event.outcome;
    // Some servers close a sub-agent after they have reported its error.
    if (this.#findSubagent(readId(event.subagentRunId) ?? '')?.hasEnded) return;
    this.#updateSubagent(event, { state: outcome === 'suspended' ? 'suspended' : 'complete' });
  }

  subagentFailed(event: AgentEvent): void {
    const { transcript, options } = this.context;
    const error = nonEmpty(toText(event.message));
    this.#updateSubagent(event, { state: 'failed', error });

    // The run may still end well, and a call that was left open would then be shown as complete.
    const runId = readId(event.subagentRunId);
    if (!runId) return;
    for (const call of transcript.openCalls) {
      const isLeftOpen = call.envelope.subagentRunId === runId && !options.isBrowserTool(call.name);
      if (isLeftOpen) call.fail(error ?? 'The sub-agent failed.');
    }
  }

  /** Reads the usage on a run's last event. A run that added nothing to the thread has no turn to hold it. */
  usage(event: AgentEvent): void {
    const { transcript, runId } = this.context;
    const turn = transcript.turns.at(-1);
    const used = sumUsage([event.usage].flat());
    if (!used || this.#hasUsage || turn?.role !== 'assistant') return;
    this.#hasUsage = true;
    const earlier = turn.details.usage ?? {};
    const key = freeId(runId, (id) => id in earlier);
    transcript.updateTurn(turn, { usage: { ...earlier, [key]: used } });
  }

  /** Ends the steps and the sub-agents that the run left open, those that an earlier run suspended included. */
  close(outcome: Pick<SubagentDetails, 'state' | 'error'>): void {
    const { thread, transcript } = this.context;
    const endedWell = outcome.state === 'complete' || outcome.state === 'suspended';
    thread.run.endSteps(endedWell ? 'complete' : 'interrupted');
    for (const entry of transcript.turns.at(-1)?.entries ?? []) {
      if (entry.kind !== 'subagent') continue;
      const { state } = entry.details;
      // A suspended sub-agent stays so when its resume fails, because Retry can still continue it.
      if (state === 'running' || (state === 'suspended' && endedWell)) entry.update(outcome);
    }
  }

  #updateSubagent(event: AgentEvent, details: Partial<SubagentDetails>): void {
    const { context } = this;
    const runId = readId(event.subagentRunId);
    if (!runId) {
      context.warn('missing-id', `${event.type} came without a subagentRunId, and was skipped.`);
      return;
    }
    const known = this.#findSubagent(runId);
    const entry = known ?? context.transcript.createSubagent(runId, this.#parentOf(event));
    entry.update(details);
    if (!known) context.append(entry);
  }

  /** An id counts within its turn, since a server may give the same one to a sub-agent of every reply. */
  #findSubagent(runId: string): SubagentEntry | undefined {
    const { transcript } = this.context;
    const entry = transcript.entriesOf(subagentEntryId(runId)).at(-1);
    return entry?.kind === 'subagent' && transcript.turnOf(entry) === transcript.turns.at(-1)
      ? entry
      : undefined;
  }

  #parentOf({ parentSubagentRunId, parentToolCallId }: AgentEvent): string | undefined {
    const parentCall = this.context.transcript.call(readId(parentToolCallId) ?? '');
    return readId(parentSubagentRunId) ?? parentCall?.envelope.subagentRunId;
  }
}
