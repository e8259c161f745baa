import type { Message, ToolMessage, WireToolCall } from '../../protocol/types.js';
import { freeId } from '../../util/ids.js';
import { deepEqual, type JsonObject } from '../../util/json.js';
import type { MessageContent } from '../props.js';
import type { ToolCall } from '../tool-calls/tool-call.js';
import type { Envelope } from './base-entry.js';
import type { Entry } from './entries.js';
import type { TextEntry } from './text-entry.js';
import { withUniqueIds } from './to-messages.js';
import type { Transcript } from './transcript.js';

/** Decides what becomes of the arguments and results that whole messages give for a call. */
export interface CallUpdater {
  updateArguments(call: ToolCall, text: string): void;
  updateResult(call: ToolCall, result: ToolMessage): void;
}

/** A reply may be listed in stretches, and any message twice. Results get unique ids only when they are sent. */
function isSameMessage(a: Message, b: Message): boolean {
  if (b.role === 'tool') return true;
  return a.role === b.role && (a.role !== 'user' || deepEqual(a.content, b.content));
}

const contentKey = (role: string, content: MessageContent): string => JSON.stringify([role, content]);

/** Turns whole messages into entries. It reuses the entries that the transcript has, so that their cards stay. */
class MessageImporter {
  /** The entries of the messages, in their order. Those that are new have no place in the transcript yet. */
  readonly entries = new Set<Entry>();
  /** The call that each given id last stood for. Some models give every turn's call the same id. */
  readonly #callsByGivenId = new Map<string, ToolCall>();
  readonly #callIds = new Set<string>();
  /** The calls since the user's last message. After a new message, the same call is a new one. */
  readonly #callsOfTurn = new Set<ToolCall>();
  /** What each message last said. This is how one that is listed twice is recognised. */
  readonly #lastContents = new Map<string, MessageContent>();
  readonly #renameCandidates = new Map<string, TextEntry[]>();
  #lastUserMessage?: Entry;

  constructor(
    private readonly transcript: Transcript,
    private readonly updater: CallUpdater,
    renameCandidates: readonly TextEntry[],
  ) {
    for (const entry of renameCandidates) {
      const key = contentKey(entry.envelope.role, entry.content);
      const equals = this.#renameCandidates.get(key) ?? [];
      equals.push(entry);
      this.#renameCandidates.set(key, equals);
    }
  }

  import(messages: Message[]): void {
    const earlyResults: ToolMessage[] = [];
    for (const message of withUniqueIds(messages, isSameMessage)) {
      if (message.role !== 'tool') {
        this.#importMessage(message);
        continue;
      }
      if (this.#callsByGivenId.has(message.toolCallId)) this.#importResult(message);
      else earlyResults.push(message);
    }
    for (const result of earlyResults) this.#importResult(result);
  }

  #importMessage(message: Exclude<Message, ToolMessage>): void {
    const { content: _, toolCalls, activityType, ...fields } = message as JsonObject;
    const envelope = fields as unknown as Envelope;
    const calls = (toolCalls ?? []) as WireToolCall[];
    if (message.role === 'activity') this.#importActivity(envelope, activityType as string, message.content);
    else if (message.content || !calls.length) this.#importText(envelope, message.content ?? '');
    for (const call of calls) this.#importCall(envelope, call);
  }

  #importText(envelope: Envelope, content: MessageContent): void {
    const name = `${envelope.role} ${envelope.id}`;
    if (deepEqual(this.#lastContents.get(name), content)) return;
    this.#lastContents.set(name, content);

    const stretches = this.#knownEntries(envelope)
      .filter((entry) => entry.kind === 'text')
      .filter((entry) => !this.entries.has(entry));
    if (stretches.length > 1 && stretches.map((entry) => entry.content).join('') === content) {
      for (const entry of stretches) this.#list(entry, envelope);
      return;
    }
    const entry =
      stretches[0] ??
      this.#findRenamed(envelope, content) ??
      this.transcript.createText(envelope, this.#lastUserMessage);
    if (entry.cutOff && content.length > entry.content.length) this.#markWhole(entry);
    entry.setContent(content);
    this.#list(entry, envelope);
  }

  /** The server has more of a text than this page got to see, so it had finished writing it. */
  #markWhole(entry: TextEntry): void {
    entry.endStreaming();
    const turn = this.transcript.turnOf(entry);
    if (turn?.entries.at(-1) === entry) this.transcript.updateTurn(turn, { interrupted: undefined });
  }

  #findRenamed({ role }: Envelope, content: MessageContent): TextEntry | undefined {
    if (!this.#renameCandidates.size) return undefined;
    return this.#renameCandidates.get(contentKey(role, content))?.shift();
  }

  #importActivity(envelope: Envelope, activityType: string, content: JsonObject): void {
    const known = this.#knownEntries(envelope).find((entry) => entry.kind === 'activity');
    const entry = known ?? this.transcript.createActivity(envelope, this.#lastUserMessage);
    entry.setContent(activityType, content);
    this.#list(entry, envelope);
  }

  #importCall(envelope: Envelope, wire: WireToolCall): void {
    const { id: givenId, type: _, function: invoked, ...extras } = wire;
    const earlier = this.#callsByGivenId.get(givenId);
    const mayBeSame = earlier && (this.#callsOfTurn.has(earlier) || earlier.envelope.id === envelope.id);
    const isListedTwice =
      mayBeSame && earlier.name === invoked.name && earlier.hasArguments(invoked.arguments);
    if (isListedTwice) return;

    const id = freeId(givenId, (candidate) => this.#callIds.has(candidate));
    const call =
      this.transcript.call(id) ??
      this.transcript.createCall(id, invoked.name, envelope, this.#lastUserMessage);
    call.rename(invoked.name);
    this.updater.updateArguments(call, invoked.arguments);
    call.updateExtras(extras);
    this.#callsByGivenId.set(givenId, call);
    this.#callIds.add(id);
    this.#callsOfTurn.add(call);
    this.#list(call, envelope);
  }

  #importResult(result: ToolMessage): void {
    const call = this.#callsByGivenId.get(result.toolCallId) ?? this.transcript.call(result.toolCallId);
    if (call) this.updater.updateResult(call, { ...result, toolCallId: call.id });
  }

  #knownEntries({ id, role }: Envelope): Entry[] {
    return this.transcript.entriesOf(id).filter((entry) => entry.envelope.role === role);
  }

  #list(entry: Entry, envelope: Envelope): void {
    this.entries.add(entry);
    if (envelope.role === 'user') {
      this.#lastUserMessage = entry;
      this.#callsOfTurn.clear();
    }
    if (entry.envelope === envelope) return;
    entry.setDisplayOnly(false);
    // The fields are merged, because a snapshot need not repeat an encrypted value that the model needs back.
    entry.updateEnvelope(envelope);
  }
}

/**
 * Returns the entries of some messages, in their order, and leaves it to the caller to place the new ones.
 * `renameCandidates` are texts whose message is gone: a message with the same words is taken to be one of them.
 */
export function importMessages(
  transcript: Transcript,
  messages: Message[],
  updater: CallUpdater,
  renameCandidates: readonly TextEntry[] = [],
): Set<Entry> {
  const importer = new MessageImporter(transcript, updater, renameCandidates);
  importer.import(messages);
  return importer.entries;
}
