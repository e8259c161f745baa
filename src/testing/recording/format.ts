// The file that a `Recorder` saves: a list of all that reached a chat from outside, in order.
import { ACT_NAMES, type ActName } from '../../core/interceptor.js';
import type { ChatStatus } from '../../core/props.js';
import type { BrowserTool } from '../../core/registry/registry.js';
import type { ErrorCode } from '../../protocol/problems.js';
import { isObject, type JsonObject } from '../../util/json.js';

const FORMAT = 'copilot-chat-recording';
const VERSION = 1;

/** The ids in a list of messages that no earlier entry has named, by their index in that list. */
export type MessageIds = Record<number, string>;

/** The person or the host called a method of the chat or of a card. */
export interface ActEntry {
  type: 'act';
  name: ActName;
  args: unknown[];
  /** The index of the turn that it is about. Ids differ from one chat to the next, and positions do not. */
  turn?: number;
  /** The index of the card among that turn's cards. */
  card?: number;
  /** The method belongs to that card's `approval`. */
  ofApproval?: true;
  /** It followed the entry before it at once, so the chat had no time to react in between. */
  immediate?: true;
  /** For `setMessages`: the ids of the messages before it, some of which it may keep. */
  messageIds?: MessageIds;
}

/** The chat asked for a run. Only the ids are kept, because the server may repeat them in its events. */
export interface RequestEntry {
  type: 'request';
  threadId: string;
  runId: string;
  messageIds: MessageIds;
  /** The chat had a way to rejoin this run if its connection broke. */
  canRejoin?: boolean;
}

export interface RecordedTool {
  name: string;
  kind: BrowserTool['kind'];
  available: boolean;
  followUp?: boolean;
  allowEdit?: boolean;
  allowAlways?: boolean;
}

export interface RecordedFailure {
  code: ErrorCode;
  message: string;
  /** The response's HTTP status. */
  status?: number;
  /** The request failed before it left, so there was no run to rejoin. */
  unsent?: true;
}

/** A handler returned a `result`, or threw an `error`. */
export interface ResultEntry {
  type: 'result';
  tool: string;
  result?: unknown;
  error?: string;
}

/** A browser tool's schema refused these arguments, or its `needsApproval` asked about them. */
export interface VerdictEntry {
  type: 'invalidArguments' | 'needsApproval';
  tool: string;
  args: unknown;
  message?: string;
}

/** The agent sent an event. One that was not JSON has no `event`. */
export interface EventEntry {
  type: 'event';
  event?: unknown;
  /** Milliseconds since 1970. Only an event with an interrupt that expires has it. */
  receivedAt?: number;
}

/** An MCP app asked its server for something, and got these events. */
export interface AppRequestEntry {
  type: 'appRequest';
  request: string;
  events: unknown[];
}

export type Entry =
  /** This thread is open from here on. */
  | { type: 'thread'; threadId: string }
  /** The chat had this status, and a replay waits for the same. Without one, it waits for the chat to stop working. */
  | { type: 'status'; status?: ChatStatus }
  | ActEntry
  | RequestEntry
  /** The chat asked for the last run again, from its start. The events and the end that follow are the answer. */
  | { type: 'rejoin' }
  | EventEntry
  /** The run's stream closed, or its request failed. */
  | { type: 'end'; failure?: RecordedFailure }
  /** The browser's tools from here on. */
  | { type: 'tools'; tools: RecordedTool[] }
  /** A browser tool's handler started. */
  | { type: 'handler'; tool: string }
  /** That handler reported its progress. */
  | { type: 'progress'; value?: unknown }
  | ResultEntry
  | VerdictEntry
  | AppRequestEntry;

/** The fields that a replay cannot do without, with their types. */
const REQUIRED_FIELDS: Record<Entry['type'], Record<string, string>> = {
  thread: { threadId: 'string' },
  status: { status: 'string' },
  act: { name: 'string', args: 'array' },
  request: { threadId: 'string', runId: 'string', messageIds: 'object' },
  rejoin: {},
  event: {},
  end: {},
  tools: { tools: 'array' },
  invalidArguments: { tool: 'string', message: 'string' },
  needsApproval: { tool: 'string' },
  handler: {},
  progress: {},
  result: { tool: 'string' },
  appRequest: { request: 'string', events: 'array' },
};

/** Writes one entry to a line, so that a file is easy to read, to shorten and to compare. */
export function writeEntries(entries: readonly Entry[]): string {
  const lines = entries.map((entry) => JSON.stringify(entry));
  return `{"format":"${FORMAT}","version":${VERSION},"entries":[\n${lines.join(',\n')}\n]}\n`;
}

export function isRecorderFile(json: unknown): json is JsonObject {
  return isObject(json) && json.format === FORMAT;
}

export function readEntries({ version, entries }: JsonObject): Entry[] {
  if (version !== VERSION) {
    const found = JSON.stringify(version);
    throw new SyntaxError(`The recording has version ${found}, but this release reads version ${VERSION}.`);
  }
  if (!Array.isArray(entries)) throw new SyntaxError('The recording has no list of "entries".');
  return entries.map((entry, index) => checkEntry(entry, index + 1));
}

function checkEntry(entry: unknown, position: number): Entry {
  if (!isObject(entry) || !Object.hasOwn(REQUIRED_FIELDS, String(entry.type))) {
    throw new SyntaxError(`Entry ${position} of the recording has no known "type".`);
  }
  for (const [field, type] of Object.entries(REQUIRED_FIELDS[entry.type as Entry['type']])) {
    if (jsonTypeOf(entry[field]) !== type) {
      throw new SyntaxError(`Entry ${position} of the recording needs the ${type} "${field}".`);
    }
  }
  // A replay calls the method of this name, so a file must not be able to name any other.
  if (entry.type === 'act' && !ACT_NAMES.includes(entry.name as ActName)) {
    throw new SyntaxError(`Entry ${position} of the recording has the unknown act "${entry.name}".`);
  }
  return entry as Entry;
}

function jsonTypeOf(value: unknown): string {
  if (value === null) return 'null';
  return Array.isArray(value) ? 'array' : typeof value;
}
