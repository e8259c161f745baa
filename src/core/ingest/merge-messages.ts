// How the whole messages in a stream change the transcript: those of a run's input, and those of a snapshot.
import { readObject } from '../../protocol/read-fields.js';
import type { Message } from '../../protocol/types.js';
import { withoutAddedNumber } from '../../util/ids.js';
import { type Entry, isUserMessage } from '../transcript/entries.js';
import { type CallUpdater, importMessages } from '../transcript/import-messages.js';
import type { TextEntry } from '../transcript/text-entry.js';
import type { Transcript } from '../transcript/transcript.js';
import { placesOf } from './forgotten-turns.js';

function insert(transcript: Transcript, entry: Entry, before: Entry | undefined): void {
  const { entries } = transcript;
  if (before) transcript.replacePath(entries.toSpliced(entries.indexOf(before), 0, entry));
  else transcript.append(entry);
}

/** Whether the transcript has a message. If two of its messages have one id, a request gave the second a number. */
function isKnownMessage(transcript: Transcript, { id, role }: Message): boolean {
  if (transcript.entriesOf(id).length) return true;
  const namesakes = transcript.entriesOf(withoutAddedNumber(id)).map(({ envelope }) => envelope.role);
  return namesakes.some((each) => each === role) && namesakes.some((each) => each !== role);
}

function addUnknownMessages(transcript: Transcript, messages: Message[], updater: CallUpdater): void {
  const places = placesOf(transcript, messages);
  for (const [index, message] of messages.entries()) {
    if (message.role !== 'tool' && isKnownMessage(transcript, message)) continue;
    for (const entry of importMessages(transcript, [message], updater)) {
      if (!transcript.isOnPath(entry)) insert(transcript, entry, places[index]);
    }
  }
}

/**
 * Adds the messages of a run's input that the transcript lacks. Those that it has are left as they are.
 * `tools` are those that the input offered. A result for one of them that no event has given is a browser's.
 */
export function mergeInput(
  transcript: Transcript,
  messages: Message[],
  updater: CallUpdater,
  tools: unknown,
): void {
  const offered = new Set(Array.isArray(tools) ? tools.map((tool) => readObject(tool)?.name) : []);
  const newResults = messages
    .filter((message) => message.role === 'tool')
    .filter(({ toolCallId }) => !transcript.call(toolCallId)?.result);
  addUnknownMessages(transcript, messages, updater);
  for (const { toolCallId } of newResults) {
    const call = transcript.call(toolCallId);
    if (call && offered.has(call.name)) call.outcome.markBrowserResult();
  }
}

/** Whether an entry that a snapshot omits is still shown. Text goes, and so do the activities that the server owns. */
function outlivesSnapshot(entry: Entry, metadata: unknown): boolean {
  if (entry.kind === 'text') return entry.envelope.role === 'reasoning';
  if (entry.kind !== 'activity') return true;
  // A list names the types of activity that the snapshot owns, and `null` means all of them.
  const owned = readObject(readObject(metadata)?.['@ag-ui/client'])?.authoritativeActivityTypes;
  return !(owned === null || (Array.isArray(owned) && owned.includes(entry.activityType)));
}

/** For each known entry, the new entries that directly follow it. Those that come first are under `undefined`. */
export function groupNewEntries(
  entries: Iterable<Entry>,
  isKnown: (entry: Entry) => boolean,
): Map<Entry | undefined, Entry[]> {
  const followers = new Map<Entry | undefined, Entry[]>();
  let group: Entry[] = [];
  followers.set(undefined, group);
  for (const entry of entries) {
    if (isKnown(entry)) {
      group = [];
      followers.set(entry, group);
    } else {
      group.push(entry);
    }
  }
  return followers;
}

/**
 * Makes a snapshot the history. Known entries keep their place, and a new one goes behind the one before it.
 * A card that the snapshot omits stays on screen for as long as the user's message before it does.
 * Returns the replies that it omits, but that were kept because they may be unfinished.
 */
export function mergeSnapshot(
  transcript: Transcript,
  messages: Message[],
  updater: CallUpdater,
  metadata: unknown,
  isReplay: boolean,
): TextEntry[] {
  const ids = new Set(messages.map(({ id }) => id));
  const listsReasoning = messages.some(({ role }) => role === 'reasoning');
  const before = transcript.entries;
  const unlisted = before
    .filter((entry) => entry.kind === 'text')
    .filter(({ envelope }) => !ids.has(envelope.id));
  const listed = importMessages(transcript, messages, updater, unlisted);
  const followers = groupNewEntries(listed, (entry) => transcript.isOnPath(entry));
  // A message that is new in the snapshot may be the unfinished reply under another id.
  const hasNews = [...followers.values()].some((group) => group.length > 0);
  // A runtime's replay moves the end of a text up to its start, and so ahead of the snapshot.
  const mayBeUnfinished = (entry: TextEntry): boolean =>
    entry.streaming || (isReplay && entry === before.at(-1));

  const spared: TextEntry[] = [];
  const path: (Entry | Entry[])[] = [];
  let newEntries = followers.get(undefined)!;
  let turnStays = true;
  for (const entry of before) {
    if (isUserMessage(entry)) turnStays = listed.has(entry);
    if (listed.has(entry)) {
      // New entries are placed only now, so that the omitted cards which arrived before them stay above them.
      path.push(newEntries, entry);
      newEntries = followers.get(entry)!;
    } else if (turnStays && outlivesSnapshot(entry, metadata)) {
      // A snapshot with no reasoning says nothing about it, and the model needs an encrypted value back.
      const isStillSent = !listsReasoning && entry.kind === 'text' && !!entry.envelope.encryptedValue;
      entry.setDisplayOnly(entry.kind !== 'interrupt' && !isStillSent);
      path.push(entry);
    } else if (turnStays && !hasNews && entry.kind === 'text' && mayBeUnfinished(entry)) {
      spared.push(entry);
      path.push(entry);
    } else if (entry.kind === 'call' && entry.result) {
      transcript.rememberEvictedCall(entry);
    }
  }
  transcript.replacePath([...path, newEntries].flat());
  return spared;
}
