// A runtime keeps only a thread's latest runs. It repeats the messages of the runs that it has dropped in the input
// of later ones, so a replay meets old turns after new ones. The ids of the user's messages tell their true order.
import type { Message } from '../../protocol/types.js';
import { isOrderedId } from '../../util/ids.js';
import { type Entry, isUserMessage } from '../transcript/entries.js';
import type { Transcript } from '../transcript/transcript.js';

/** The first of the user's messages that was written after the one with this id. */
function firstLaterMessage({ turns }: Transcript, id: string): Entry | undefined {
  if (!isOrderedId(id)) return undefined;
  let later: Entry | undefined;
  for (let index = turns.length - 1; index >= 0; index--) {
    const entry = turns[index]!.entries[0];
    if (!entry || !isUserMessage(entry)) continue;
    if (!isOrderedId(entry.envelope.id) || entry.envelope.id < id) break;
    later = entry;
  }
  return later;
}

/** The entry before which a forgotten turn was last put. The rest of that turn may come with a later run. */
const lastPlaces = new WeakMap<Transcript, Entry>();

/**
 * For each of the messages in a run's input, the entry before which it belongs, or `undefined` for the end.
 * The last message is what the run answers, so it goes to the end whatever the clock of its device said.
 */
export function placesOf(transcript: Transcript, messages: Message[]): (Entry | undefined)[] {
  const lastPlace = lastPlaces.get(transcript);
  let place = lastPlace && transcript.isOnPath(lastPlace) ? lastPlace : undefined;
  return messages.map(({ id, role }, index) => {
    if (index === messages.length - 1) return undefined;
    if (role === 'user')
      place = transcript.entriesOf(id).length ? undefined : firstLaterMessage(transcript, id);
    if (place) lastPlaces.set(transcript, place);
    return place;
  });
}
