// What becomes of the end of a reply whose run was cut off.
import type { RunStep } from '../../protocol/types.js';
import type { Entry } from '../transcript/entries.js';
import type { SubagentEntry } from '../transcript/subagent-entry.js';
import type { Transcript } from '../transcript/transcript.js';
import type { Thread } from './thread.js';

function lastReplyEntries({ turns }: Transcript): readonly Entry[] {
  const last = turns.at(-1);
  return last?.role === 'assistant' ? last.entries : [];
}

/** The cut-off text that the last reply ends in, and the reasoning that led to it. Retry replaces these. */
export function cutOffText(transcript: Transcript): Entry[] {
  const found: Entry[] = [];
  for (const entry of lastReplyEntries(transcript).toReversed()) {
    if (entry.kind === 'activity') continue;
    const ledToIt = found.length > 0 && entry.envelope.role === 'reasoning';
    if (entry.kind !== 'text' || !(entry.cutOff || ledToIt)) break;
    found.push(entry);
  }
  return found;
}

/** The calls that have an error for a result only because their run failed with this message. */
export const callsFailedBy = (transcript: Transcript, message: string): Entry[] =>
  lastReplyEntries(transcript).filter(
    (entry) => entry.kind === 'call' && !entry.handled && entry.error?.message === message,
  );

export function removeAll(transcript: Transcript, entries: readonly Entry[]): void {
  if (entries.length) transcript.removeEntries((entry) => entries.includes(entry));
}

/** What a run was doing at some moment. */
export interface Work {
  steps: readonly RunStep[];
  subagents: SubagentEntry[];
}

const isRunningSubagent = (entry: Entry): entry is SubagentEntry =>
  entry.kind === 'subagent' && entry.details.state === 'running';

export const currentWork = ({ transcript, run }: Thread): Work => ({
  steps: run.steps,
  subagents: lastReplyEntries(transcript).filter(isRunningSubagent),
});

/** A broken stream has ended its last text and its `work`. While the run is being rejoined, they are still going. */
export function reopenReply({ transcript, run }: Thread, work: Work): void {
  const last = lastReplyEntries(transcript).at(-1);
  if (last?.kind === 'text' && last.cutOff) last.startStreaming();
  for (const subagent of work.subagents) subagent.update({ state: 'running' });
  run.setSteps(work.steps);
}

/** Ends whatever still looks as if more were coming. */
export function endStreaming({ entries }: Transcript): void {
  for (const entry of entries) {
    if (entry.kind === 'activity') entry.setLive(false);
    if (entry.kind === 'text' && entry.streaming) entry.endStreaming({ cutOff: true });
    if (isRunningSubagent(entry)) entry.update({ state: 'stopped' });
  }
}
