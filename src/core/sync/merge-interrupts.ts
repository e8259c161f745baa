// The first stored answer to an interrupt stands. An answer also changes the calls that its interrupt held, so
// those calls have to follow the stored answer too.
import type { Thread } from '../threads/thread.js';
import type { CallData } from '../tool-calls/call-data.js';
import type { Entry } from '../transcript/entries.js';
import type { InterruptData } from '../transcript/interrupt-entry.js';
import type { Incoming } from './merge-transcript.js';

/** Whether the other side has answered this interrupt, and this side has not told the agent otherwise. */
function wasAnsweredElsewhere(entry: Entry, { changes, base }: Incoming): boolean {
  if (entry.kind !== 'interrupt' || entry.delivery === 'sent') return false;
  const before = base.get(entry.key) as InterruptData | undefined;
  const stored = changes.get(entry.key) as InterruptData | null | undefined;
  return before?.status === 'open' && !!stored && stored.status !== 'open';
}

/** A call that has a question or an approval of its own is settled by the answer to that. */
const wasHeld = (before: CallData): boolean =>
  !before.result && !before.started && !before.question && !before.approval;

/** Takes back what a late answer on this side did to the calls, and gives them their stored state. */
export function followStoredAnswers({ transcript, run }: Thread, incoming: Incoming): void {
  if (run.inFlight && incoming.isLeading) return;
  for (const key of incoming.changes.keys()) {
    const interrupt = transcript.entry(key);
    if (!interrupt || !wasAnsweredElsewhere(interrupt, incoming)) continue;

    for (const call of transcript.turnOf(interrupt)?.entries ?? []) {
      const stored = incoming.stored.get(call.key) as CallData | undefined;
      if (call.kind !== 'call' || !stored) continue;
      const before = (incoming.base.get(call.key) as CallData | undefined) ?? stored;
      if (!wasHeld(before) || !call.undoAnswer()) continue;
      call.load({ ...stored, cardState: call.cardState });
    }
  }
}
