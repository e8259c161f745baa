import type { CallData } from '../tool-calls/call-data.js';
import { ToolCall } from '../tool-calls/tool-call.js';
import { Activity, type ActivityData } from './activity.js';
import { type InterruptData, InterruptEntry } from './interrupt-entry.js';
import { type SubagentData, SubagentEntry } from './subagent-entry.js';
import { type TextData, TextEntry } from './text-entry.js';

export type Entry = TextEntry | ToolCall | Activity | InterruptEntry | SubagentEntry;

/** An entry as plain JSON, which is how it is stored and copied. */
export type EntryData = TextData | CallData | ActivityData | InterruptData | SubagentData;

export const isUserMessage = (entry: Entry): entry is TextEntry & { envelope: { role: 'user' } } =>
  entry.envelope.role === 'user';

/** Brings an entry up to date with data of its own kind. Data of another kind is ignored. */
export function loadEntry(entry: Entry, data: EntryData): void {
  if (entry.kind === data.kind) entry.load(data as never);
}

function createBlankEntry(key: string, data: EntryData): Entry {
  switch (data.kind) {
    case 'text':
      return new TextEntry(key, data.message);
    case 'call':
      return new ToolCall(key, data.message, data.id, data.name);
    case 'activity':
      return new Activity(key, data.message);
    case 'interrupt':
      return new InterruptEntry(key, data.message, data.interrupt);
    case 'subagent':
      return new SubagentEntry(key, data.message, data.runId);
  }
}

export function entryFromData(key: string, data: EntryData): Entry {
  const entry = createBlankEntry(key, data);
  loadEntry(entry, data);
  return entry;
}
