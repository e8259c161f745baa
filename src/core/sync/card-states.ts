import { deepEqual } from '../../util/json.js';
import type { Entry, EntryData } from '../transcript/entries.js';

function cardStatesIn(entry: Entry | EntryData | undefined): unknown[] {
  const approval = entry?.kind === 'call' ? entry.approval : undefined;
  return [entry?.cardState, approval?.cardState];
}

/** Whether a store has what the cards of an entry have asked to keep: its own card, and that of its approval. */
export const hasSameCardStates = (stored: EntryData | undefined, own: Entry | EntryData): boolean =>
  deepEqual(cardStatesIn(stored), cardStatesIn(own));
