// What to keep when this side and the store both have a version of one record. `base` is the stored version that
// this side last saw, and is absent if it has seen none.
import { deepEqual, defined, type JsonObject } from '../../util/json.js';
import type { CallData } from '../tool-calls/call-data.js';
import type { EntryData } from '../transcript/entries.js';
import type { TextData } from '../transcript/text-entry.js';

/** The value of the side that changed it. If both did, this side's. */
export function mergeValue<T>(base: T, own: T, stored: T): T {
  return deepEqual(base, own) ? stored : own;
}

export function mergeFields<T extends object>(base: T, own: T, stored: T): T {
  const merged: JsonObject = {};
  for (const name of Object.keys({ ...own, ...stored }) as (keyof T & string)[]) {
    merged[name] = mergeValue(base[name], own[name], stored[name]);
  }
  return defined(merged) as T;
}

/** A device that opens a thread in the middle of a reply stores the text as cut off. That must not shorten it. */
function ownTextWins(own: TextData, stored: TextData, isLeading: boolean): boolean {
  if (typeof own.content !== 'string' || typeof stored.content !== 'string') return false;
  const storedIsUnfinished = stored.streaming || stored.cutOff;
  if (!storedIsUnfinished || own.content.length < stored.content.length) return false;
  const ownIsFurther =
    own.content.length > stored.content.length || (own.streaming ? isLeading : !own.cutOff);
  return ownIsFurther && own.content.startsWith(stored.content);
}

/**
 * The answer that was stored first stands. Otherwise a stored failure may only mean that the other side never saw
 * the call end, so it does not replace what really happened here.
 */
function ownCallWins(
  base: CallData | undefined,
  own: CallData,
  stored: CallData,
  isLeading: boolean,
): boolean {
  if (stored.streaming) return !own.streaming || own.arguments.length > stored.arguments.length;
  const awaitedPerson = base?.question || (base?.approval && !base.started);
  if (awaitedPerson || !stored.result?.error) return false;
  return own.result ? !own.result.error : isLeading && !own.question;
}

function ownEntryWins(
  base: EntryData | undefined,
  own: EntryData,
  stored: EntryData,
  isLeading: boolean,
): boolean {
  if (own.kind === 'text' && stored.kind === 'text') return ownTextWins(own, stored, isLeading);
  if (own.kind === 'call' && stored.kind === 'call')
    return ownCallWins(base as CallData, own, stored, isLeading);
  if (own.kind === 'interrupt' && stored.kind === 'interrupt') {
    return stored.status === 'open' && own.status !== 'open';
  }
  return own.kind === 'activity' && own.live && isLeading;
}

export function mergeEntry(
  base: EntryData | undefined,
  own: EntryData,
  stored: EntryData,
  isLeading: boolean,
): EntryData {
  const winner = ownEntryWins(base, own, stored, isLeading) ? own : stored;
  return { ...winner, cardState: mergeValue(base?.cardState, own.cardState, stored.cardState) };
}

function isAnswered(data: EntryData): boolean {
  return data.kind === 'call'
    ? !!(data.result ?? data.started)
    : data.kind === 'interrupt' && data.status !== 'open';
}

/** Whether both sides answered the same question or approval. The other side was first, so it is the one to tell the agent. */
export function isLostAnswer(base: EntryData | undefined, own: EntryData, stored: EntryData): boolean {
  return !!base && !isAnswered(base) && isAnswered(own) && isAnswered(stored);
}
