import type { Envelope } from '../core/thread/base-entry.js';
import { Activity, type Entry, InterruptEntry, TextEntry } from '../core/thread/entries.js';
import type { Progress, Thread, ThreadSummary } from '../core/thread/thread.js';
import { readMessage, readPart } from '../core/stream/read-messages.js';
import { deepEqual, defined, isObject, type JsonObject, share } from '../util/json.js';
import type { ToolMessage } from '../protocol/types.js';

/** The stored format, which `docs/threads.md` describes. Every later release has to open what this one wrote. */
export const VERSION = 1;

/** A row of the `threads` store. */
export interface ThreadRow extends ThreadSummary {
  version: number;
  /** Counts the writes to the thread, so that a tab can ask for what it has not seen. */
  revision: number;
  /** It has only a draft or state so far, and is not listed. */
  empty: boolean;
}

/** A row of the `records` store: an entry of a thread, or its `state`, `draft` or `progress`. */
export interface RecordRow {
  version: number;
  threadId: string;
  key: string;
  revision: number;
  /** `null` for an entry that was removed. */
  value: unknown;
}

export interface StoredEntry extends JsonObject {
  kind: Entry['kind'];
  position: number;
  message: Envelope;
}

/** The fields that each kind of entry stores under their own names. */
const FIELDS = {
  text: ['omitted', 'content', 'streaming', 'cutOff'],
  activity: ['omitted', 'activityType', 'content', 'live'],
  interrupt: ['interrupt', 'status', 'payload', 'delivery'],
  call: ['omitted', 'id', 'name', 'extras'],
} as const;

const pick = (source: object, kind: Entry['kind']): JsonObject =>
  Object.fromEntries(FIELDS[kind].map((field) => [field, source[field as never]]));

export function storeEntry(entry: Entry, position: number): StoredEntry {
  const call = entry.kind === 'call' && {
    arguments: entry.arguments,
    result: entry.result,
    streaming: entry.phase === 'streaming',
    question: entry.asked,
  };
  return defined({
    kind: entry.kind,
    position,
    message: entry.envelope,
    ...pick(entry, entry.kind),
    ...call,
  });
}

/** A failure's cause may be anything, and is not kept. */
export const storeProgress = ({ failure, ...rest }: Progress): Progress =>
  failure ? { ...rest, failure: { code: failure.code, message: failure.message } } : rest;

const isString = (value: unknown): boolean => typeof value === 'string';
const isParts = (value: unknown): boolean => Array.isArray(value) && value.every(readPart);

function isSound(key: string, value: unknown): boolean {
  if (key === 'state') return value !== undefined && value !== null;
  if (!isObject(value)) return value === null && key.includes(':');
  if (key === 'draft') return isString(value.text) && isParts(value.attachments);
  if (key === 'progress') return Array.isArray(value.dropped);
  const { kind, position, message, content, interrupt, result } = value;
  if (typeof position !== 'number' || !isObject(message) || !isString(message.id)) return false;
  if (kind === 'interrupt') return isObject(interrupt) && isString(interrupt.id) && isString(value.status);
  if (!readMessage(message)) return false;
  if (kind === 'text') return isString(content) || isParts(content);
  if (kind === 'activity') return isString(value.activityType) && isObject(content);
  const sound = result === undefined || (isObject(result) && deepEqual(readMessage(result), result));
  return (
    kind === 'call' &&
    key === `call:${value.id}` &&
    isString(value.name) &&
    isString(value.arguments) &&
    sound
  );
}

/** Why a row cannot be used, if it cannot. */
export function faultOf(row: ThreadRow | RecordRow): Error | undefined {
  if (row.version > VERSION) return new Error(`it was stored by a newer release, in format ${row.version}.`);
  const sound =
    row.version === VERSION &&
    typeof row.revision === 'number' &&
    (!('key' in row) || isSound(row.key, row.value));
  return sound ? undefined : new Error(`the stored record "${'key' in row ? row.key : row.id}" is damaged.`);
}

/** Brings an entry up to what is stored, or makes it. A new one is not in the thread's list yet. */
export function loadEntry(thread: Thread, key: string, stored: StoredEntry): Entry {
  const { kind, message } = stored;
  let entry = thread.get(key);
  if (!entry && kind === 'call') {
    entry = Object.assign(thread.createCall(stored.id as string, stored.name as string, message), {
      restored: true,
    });
  }
  entry ??= thread.create<Entry>(
    { text: TextEntry, activity: Activity, interrupt: InterruptEntry }[kind as 'text'],
    message,
    key,
  );

  const fields = { envelope: message, ...pick(stored, kind) };
  entry.assign(share({ envelope: entry.envelope, ...pick(entry, kind) }, fields) as never);
  if (entry.kind !== 'call') return entry;

  const text = stored.arguments as string;
  if (stored.streaming) {
    if (entry.phase !== 'streaming' || !text.startsWith(entry.arguments)) entry.startArguments();
    entry.appendArguments(text.slice(entry.arguments.length));
  } else {
    entry.setArguments(text);
    if (entry.phase === 'streaming') entry.enter('pending');
  }
  if (stored.question) entry.enter('asking');
  if (stored.result && !deepEqual(entry.result, stored.result)) entry.setResult(stored.result as ToolMessage);
  return entry;
}
