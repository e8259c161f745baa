// What becomes of the end of a reply whose run was cut off.
import type { Entry } from '../transcript/entries.js';
import type { Transcript } from '../transcript/transcript.js';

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

/** While a run is being rejoined, its last text is still being written. */
export function reopenText(transcript: Transcript): void {
  const last = lastReplyEntries(transcript).at(-1);
  if (last?.kind === 'text' && last.cutOff) last.startStreaming();
}

/** Ends whatever still looks as if more were coming. */
export function endStreaming({ entries }: Transcript): void {
  for (const entry of entries) {
    if (entry.kind === 'activity') entry.setLive(false);
    if (entry.kind === 'text' && entry.streaming) entry.endStreaming({ cutOff: true });
  }
}
