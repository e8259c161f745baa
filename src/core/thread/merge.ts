import { freeId } from '../../util/ids.js';
import { deepEqual, isObject, type JsonObject, share } from '../../util/json.js';
import type { Message, ToolMessage, WireToolCall } from '../../protocol/types.js';
import { parseArguments } from './arguments.js';
import type { Envelope } from './base-entry.js';
import { Activity, type Entry, isUserMessage, TextEntry } from './entries.js';
import { withOwnIds } from './history.js';
import type { Thread } from './thread.js';
import type { ToolCall } from './tool-call.js';

/** Whether two texts are the same arguments, however they are spaced. */
export const sameArguments = (call: ToolCall, text: string): boolean =>
  text === call.arguments ||
  (!!call.parsed.value && deepEqual(call.parsed.value, parseArguments(text).value));

/** Decides what becomes of the arguments and results that whole messages give for a call. */
export interface CallSink {
  takeArguments(call: ToolCall, text: string): void;
  takeResult(call: ToolCall, result: ToolMessage): void;
}

/** A reply may be listed in stretches, and any message twice. Results are told apart only when they are sent. */
const isPart = (a: Message, b: Message): boolean =>
  b.role === 'tool' || (a.role === b.role && (a.role !== 'user' || deepEqual(a.content, b.content)));

/** Turns whole messages into entries, reusing those that the thread has, so that their rows are kept. */
class Importer {
  /** The entries of the messages, in their order. Those that are new are not in the thread's list yet. */
  readonly listed = new Set<Entry>();
  /** The call that each id last stood for. Some models give every turn's call the same id. */
  readonly #calls = new Map<string, ToolCall>();
  /** What each message last said, by which one that is listed twice is known. */
  readonly #texts = new Map<string, unknown>();

  /** `spare` are texts whose message is gone. One with the same words is taken to have been renamed. */
  constructor(
    private readonly thread: Thread,
    private readonly sink: () => CallSink,
    private readonly spare: TextEntry[] = [],
  ) {}

  take(messages: Message[]): this {
    const early: ToolMessage[] = [];
    for (const message of withOwnIds(messages, isPart)) {
      if (message.role === 'tool') {
        const call = this.#calls.get(message.toolCallId);
        if (call) this.sink().takeResult(call, { ...message, toolCallId: call.id });
        else early.push(message);
        continue;
      }
      const { content, toolCalls = [], activityType, ...rest } = message as JsonObject;
      const envelope = rest as unknown as Envelope;
      if (message.role === 'activity') this.#activity(envelope, activityType as string, message.content);
      else if (content || !(toolCalls as unknown[]).length) this.#text(envelope, message.content ?? '');
      for (const call of toolCalls as WireToolCall[]) this.#call(envelope, call);
    }
    for (const result of early) {
      const call = this.thread.call(result.toolCallId);
      if (call) this.sink().takeResult(call, result);
    }
    return this;
  }

  #text(envelope: Envelope, content: TextEntry['content']): void {
    const name = `${envelope.role} ${envelope.id}`;
    if (deepEqual(this.#texts.get(name), content)) return;
    this.#texts.set(name, content);
    const own = this.#partsOf(envelope).filter(
      (entry): entry is TextEntry => entry.kind === 'text' && !this.listed.has(entry),
    );
    if (own.length > 1 && own.map((entry) => entry.content).join('') === content) {
      return own.forEach((entry) => this.#list(entry, envelope));
    }
    const renamed = (entry: TextEntry): boolean =>
      !this.listed.has(entry) && entry.envelope.role === envelope.role && deepEqual(entry.content, content);
    const entry = own[0] ?? this.spare.find(renamed) ?? this.thread.create(TextEntry, envelope);
    entry.assign({ content: share(entry.content, content) });
    this.#list(entry, envelope);
  }

  #activity(envelope: Envelope, activityType: string, content: JsonObject): void {
    const entry =
      (this.#partsOf(envelope)[0] as Activity | undefined) ?? this.thread.create(Activity, envelope);
    entry.assign({ activityType, content: share(entry.content, content) });
    this.#list(entry, envelope);
  }

  #call(
    envelope: Envelope,
    { id: given, type: _, function: { name, arguments: text }, ...extras }: WireToolCall,
  ): void {
    const earlier = this.#calls.get(given);
    if (earlier?.name === name && sameArguments(earlier, text)) return;
    const id = freeId(given, (candidate) => this.listed.has(this.thread.call(candidate)!));
    const call = this.thread.call(id) ?? this.thread.createCall(id, name, envelope);
    if (call.name !== name && call.phase !== 'streaming') call.enter('pending'); // It may be someone else's now.
    this.sink().takeArguments(call, text);
    call.assign({ name, extras: Object.keys(extras).length ? { ...call.extras, ...extras } : call.extras });
    this.#calls.set(given, call);
    this.#list(call, envelope);
  }

  #partsOf({ id, role }: Envelope): Entry[] {
    return this.thread.partsOf(id).filter((entry) => entry.envelope.role === role);
  }

  #list(entry: Entry, envelope: Envelope): void {
    // A snapshot need not repeat an encrypted value, and the model needs it back.
    if (entry.envelope !== envelope)
      entry.assign({ omitted: false, envelope: share(entry.envelope, { ...entry.envelope, ...envelope }) });
    this.listed.add(entry);
  }
}

/** Adds the messages that the thread lacks. They are a run's input, so those that it has are left as they are. */
export function mergeInput(thread: Thread, messages: Message[], sink: () => CallSink): void {
  for (const message of messages) {
    const known = message.role === 'tool' ? [] : thread.partsOf(message.id);
    known.forEach((entry) => thread.reach(entry));
    if (known.length) continue;
    const calls = message.role === 'assistant' ? message.toolCalls : undefined;
    const present = new Set<Entry | undefined>(calls?.map(({ id }) => thread.call(id)));
    for (const entry of new Importer(thread, sink).take([message]).listed) {
      if (present.has(entry)) thread.reach(entry);
      else thread.add(entry);
    }
  }
}

/**
 * Makes a snapshot the history. Known entries keep their place, and a new one goes behind the one before it.
 * Text that it omits goes. Anything else that it omits stays on screen, for as long as the user message before it.
 */
export function mergeSnapshot(thread: Thread, messages: Message[], sink: CallSink, metadata?: unknown): void {
  const ids = new Set(messages.map(({ id }) => id));
  const before = new Set(thread.entries);
  const spare = thread.entries
    .filter((entry) => entry.kind === 'text')
    .filter((entry) => !ids.has(entry.envelope.id) && !thread.isAhead(entry));
  const { listed } = new Importer(thread, () => sink, spare).take(messages);

  /** The new entries that follow each known one, and under `undefined` those that come first. */
  const followers = new Map<Entry | undefined, Entry[]>([[undefined, []]]);
  let anchor: Entry | undefined;
  for (const entry of listed) {
    thread.reach(entry);
    if (before.has(entry)) followers.set((anchor = entry), []);
    else followers.get(anchor)!.push(entry);
  }

  // The server may claim some kinds of activity, or with `null` all, as its own to remove.
  const claims =
    isObject(metadata) && (metadata['@ag-ui/client'] as JsonObject | undefined)?.authoritativeActivityTypes;
  const claimed = (entry: Entry): boolean =>
    entry.kind === 'activity' &&
    (claims === null || (Array.isArray(claims) && claims.includes(entry.activityType)));

  const entries: Entry[] = [];
  let waiting = followers.get(undefined)!;
  let turnStays = true;
  for (const entry of before) {
    if (listed.has(entry) || thread.isAhead(entry)) {
      // New entries wait until here, so that the omitted cards which arrived before them stay above them.
      entries.push(...waiting, entry);
      waiting = followers.get(entry) ?? [];
      turnStays ||= isUserMessage(entry);
    } else if (isUserMessage(entry)) {
      turnStays = false;
    } else if (
      turnStays &&
      !claimed(entry) &&
      (entry.kind !== 'text' || entry.envelope.role === 'reasoning')
    ) {
      entry.assign({ omitted: entry.kind !== 'interrupt' });
      entries.push(entry);
    } else if (entry.kind === 'call' && entry.result) {
      thread.forgotten.set(entry.id, entry);
    }
  }
  thread.arrange(entries.concat(waiting));
}

/** Makes the host's messages the whole history. */
export function replaceAll(thread: Thread, messages: Message[]): void {
  // A call is kept, with its card, only if the new history does not take its result away.
  const answered = new Set(messages.map((message) => message.role === 'tool' && message.toolCallId));
  thread.remove((entry) => entry.kind === 'call' && !answered.has(entry.id));
  const importer = new Importer(thread, () => ({
    takeArguments: (call, text) => call.setArguments(text),
    takeResult: (call, result) => deepEqual(call.result, result) || call.setResult(result),
  }));
  thread.arrange([...importer.take(messages).listed]);
  thread.forgotten.clear();
  for (const call of thread.calls) call.restored = true;
  thread.setProgress({ followUpDue: false, failure: undefined });
  thread.replaced = true;
}
