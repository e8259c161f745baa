import { readId } from '../../protocol/read-fields.js';
import type { AgentEvent, Interrupt, ToolMessage } from '../../protocol/types.js';
import { freeId } from '../../util/ids.js';
import { isObject, isTooDeep, nonEmpty, toText } from '../../util/json.js';
import { PLACEHOLDER_RESULT } from '../dialects/copilot-runtime.js';
import { isDotnetEvent } from '../dialects/dotnet.js';
import type { ToolCall } from '../tool-calls/tool-call.js';
import type { CallUpdater } from '../transcript/import-messages.js';
import type { ReadContext } from './read-context.js';
import { readDetails, readMessage } from './read-messages.js';
import { continuedRenamedCalls, identifyRepeat, type Repeat, SecondTries } from './repeated-call.js';

/** Reads the tool calls of one run into the transcript, in whatever order their events come. */
export class CallReader implements CallUpdater {
  /** The calls of this run, by the ids that the server uses. */
  readonly #calls = new Map<string, ToolCall>();
  /** The renamed calls of earlier runs that this one may answer, by the ids that the server uses. */
  #continued: Map<string, ToolCall>;
  readonly #repeats = new Map<string, Repeat>();
  readonly #secondTries: SecondTries;
  /** Calls that were started again while they streamed. Their next delta begins the arguments afresh. */
  readonly #restarted = new Set<ToolCall>();
  /** Arguments and results whose call has not been seen. It may still come. */
  readonly #earlyArguments = new Map<string, string>();
  readonly #earlyResults = new Map<string, ToolMessage>();
  /** What a snapshot gave for calls that were still streaming. It is used if the stream's own come to nothing. */
  readonly #snapshotArguments = new Map<ToolCall, string>();
  /** The last call with each name and arguments. */
  readonly #bySignature = new Map<string, ToolCall>();
  /** The id that an event without one is taken to mean. */
  #latestId?: string;
  #isDotnet = false;

  /** `onStart` is called with each new call, once it is in the transcript. */
  constructor(
    private readonly context: ReadContext,
    private readonly onStart: (call: ToolCall) => void,
  ) {
    this.#continued = continuedRenamedCalls(context);
    this.#secondTries = new SecondTries(context);
  }

  /** Call this once the run's input has been merged. A replay may know of the earlier calls only from that. */
  inputMerged(): void {
    this.#continued = continuedRenamedCalls(this.context);
  }

  start(event: AgentEvent): void {
    const id = readId(event.toolCallId) ?? this.context.inventId(event);
    this.#latestId = id;
    this.#settleRepeat(id);
    // The id may have stood for a renamed call that a snapshot has removed, while its first owner is still there.
    const known = this.find(id) ?? this.context.ownerOfCallId(id);
    if (!known) {
      this.#open(id, id, event);
    } else if (known.state === 'streaming') {
      this.context.warn('duplicate-call', `The tool call ${id} was started twice.`);
      this.#restarted.add(known);
    } else {
      this.#repeats.set(id, { start: event, earlier: known, text: '' });
    }
  }

  arguments(event: AgentEvent): void {
    const id = this.#idOf(event);
    const delta = toText(event.delta);
    const repeat = this.#repeats.get(id);
    const call = this.#calls.get(id);
    if (repeat) {
      repeat.text += delta;
    } else if (!call) {
      this.context.warn('missing-start', `Arguments came for the tool call ${id}, which was not started.`);
      this.#earlyArguments.set(id, (this.#earlyArguments.get(id) ?? '') + delta);
    } else if (delta && !call.tooDeep) {
      this.#appendArguments(call, delta, event);
    }
  }

  end(event: AgentEvent): void {
    const id = this.#idOf(event);
    this.#settleRepeat(id);
    this.#isDotnet ||= isDotnetEvent(event);
    const call = this.find(id);
    if (!call) {
      this.context.warn('wrong-id', `TOOL_CALL_END came for ${id}, which was not started.`);
      return;
    }
    this.#mergeMetadata(call, event);
    this.#endArguments(call);
  }

  result(event: AgentEvent): void {
    const givenId = this.#idOf(event);
    this.#settleRepeat(givenId);
    this.#secondTries.forget(givenId);
    const call = this.find(givenId);
    const toolCallId = call?.id ?? givenId;
    const id = readId(event.messageId) ?? `${toolCallId}-result`;
    const result = readMessage(
      { ...event, id, role: 'tool', toolCallId },
      this.context.warnOfUnknownPart,
    ) as ToolMessage;
    if (!call) {
      this.context.warn('orphan-result', `A result came for the tool call ${givenId}, which is not known.`);
      this.#earlyResults.set(givenId, result);
      return;
    }
    this.#endUnendedArguments(call);
    this.updateResult(call, result);
  }

  updateArguments(call: ToolCall, text: string): void {
    const evictedResult = this.context.transcript.evictedCall(call.id)?.result;
    if (evictedResult && !call.result) call.setResult(evictedResult);
    if (call.state === 'streaming') {
      this.#snapshotArguments.set(call, text);
      return;
    }
    if (!text || (call.arguments && call.hasArguments(text))) return;
    call.replaceArguments(text);
    if (isTooDeep(text)) this.context.options.onArgumentsEnd(call);
  }

  /** Every result from the server comes through here, those in snapshots and replays too. */
  updateResult(call: ToolCall, result: ToolMessage): void {
    const { options, warn } = this.context;
    const isPlaceholder =
      result.content === PLACEHOLDER_RESULT &&
      (options.replay || call.result || options.isBrowserTool(call.name));
    if (isPlaceholder) {
      const message = `The result "${PLACEHOLDER_RESULT}" was ignored, as the browser answers ${call.name}.`;
      warn('placeholder-result', message);
      return;
    }
    this.#repairArguments(call);
    call.setResult(result);
  }

  /** Gives the results that came too early to the calls that have turned up since. */
  applyEarlyResults(): void {
    for (const [id, result] of this.#earlyResults) {
      const call = this.find(id);
      if (!call || call.state === 'streaming') continue;
      this.#earlyResults.delete(id);
      if (!call.result) this.updateResult(call, result);
    }
  }

  /** Call this when the run has finished, before its interrupts are added. */
  openSecondTries(interrupts: readonly Interrupt[]): void {
    for (const id of this.#repeats.keys()) this.#settleRepeat(id);
    for (const [givenId, repeat] of this.#secondTries.awaited(interrupts)) {
      const id = freeId(givenId, (candidate) => !!this.context.ownerOfCallId(candidate));
      this.#openRenamed(givenId, id, repeat);
    }
  }

  /** Ends whatever a run that finished well left open. */
  close(): void {
    for (const id of this.#repeats.keys()) this.#settleRepeat(id);
    for (const call of this.#calls.values()) this.#endUnendedArguments(call);
    if (this.#isDotnet) this.#deferServerCalls();
  }

  /** The call that the server means by an id. */
  find(givenId: string): ToolCall | undefined {
    const call = this.#calls.get(givenId) ?? this.#continued.get(givenId);
    return this.context.transcript.call(call?.id ?? givenId);
  }

  /** Beside a browser tool's call, .NET leaves its own calls for the request that brings the browser's result. */
  #deferServerCalls(): void {
    const open = [...this.#calls.values()].filter(({ result }) => !result);
    const own = open.filter(({ name }) => !this.context.options.isBrowserTool(name));
    if (own.length < open.length) for (const call of own) call.decide('defer');
  }

  #idOf(event: AgentEvent): string {
    const id = readId(event.toolCallId);
    if (!id) this.context.warn('missing-id', `${event.type} came without a toolCallId.`);
    return id ?? this.#latestId ?? this.context.inventId(event);
  }

  #open(givenId: string, id: string, start: AgentEvent): ToolCall {
    const { transcript, warn } = this.context;
    const name = nonEmpty(start.toolCallName);
    if (!name) warn('malformed-event', `The tool call ${id} has no name.`);
    const { subagentRunId } = readDetails(start);
    const envelope = { id: this.#parentIdFor(id, start), role: 'assistant' as const };
    const call = transcript.createCall(
      id,
      name ?? 'unknown',
      subagentRunId ? { ...envelope, subagentRunId } : envelope,
    );
    this.#calls.set(givenId, call);
    this.#mergeMetadata(call, start);
    call.startArguments();
    call.appendArguments(this.#earlyArguments.get(givenId) ?? '');
    this.#earlyArguments.delete(givenId);
    this.context.append(call);
    this.onStart(call);
    return call;
  }

  /** The named parent if that is an assistant's message of this turn, and otherwise a message of the call's own. */
  #parentIdFor(id: string, start: AgentEvent): string {
    const { transcript, warn } = this.context;
    const named = readId(start.parentMessageId);
    if (named) {
      const parentId = this.context.claimId(named, 'assistant');
      const [first] = transcript.entriesOf(parentId);
      if (!first || transcript.turnOf(first) === transcript.turns.at(-1)) return parentId;
      warn(
        'wrong-id',
        `The tool call ${id} names ${parentId} as its parent, which is no reply of this turn.`,
      );
    }
    return freeId(id, (candidate) => transcript.entriesOf(candidate).length > 0);
  }

  #appendArguments(call: ToolCall, delta: string, event: AgentEvent): void {
    if (call.state !== 'streaming') {
      this.context.warn('content-after-end', `Arguments came after the end of the tool call ${call.id}.`);
      const text = call.arguments;
      if (call.result) {
        if (!text || call.parsed.error) call.replaceArguments(text + delta);
        return;
      }
      call.startArguments();
      call.appendArguments(text);
    } else if (this.#restarted.delete(call)) {
      call.startArguments();
    }
    this.#mergeMetadata(call, event);
    call.appendArguments(delta);
    if (call.tooDeep) this.context.options.onArgumentsEnd(call);
  }

  /** Once a repeated start has all its arguments, decides whether it is a duplicate, a correction or a new call. */
  #settleRepeat(givenId: string): void {
    const repeat = this.#repeats.get(givenId);
    if (!repeat) return;
    this.#repeats.delete(givenId);
    const { options, warn } = this.context;
    const isOfThisRun = this.#calls.get(givenId) === repeat.earlier;
    const verdict = identifyRepeat(this.context, givenId, repeat, isOfThisRun);

    if (verdict.type === 'duplicate') {
      warn('duplicate-call', `The tool call ${givenId} was sent again. It counts once.`);
      if (!isOfThisRun) this.#secondTries.note(givenId, repeat, verdict.call);
      if (verdict.call.result) this.#calls.set(givenId, verdict.call);
    } else if (verdict.type === 'correction') {
      warn(
        'duplicate-call',
        `The tool call ${givenId} was sent again with other arguments, which replace the first.`,
      );
      repeat.earlier.replaceArguments(repeat.text);
      options.onArgumentsEnd(repeat.earlier);
    } else {
      this.#openRenamed(givenId, verdict.id, repeat);
    }
  }

  #openRenamed(givenId: string, id: string, { start, text }: Repeat): void {
    this.context.warn(
      'reused-id',
      `The id ${givenId} was used for another tool call. That call is now ${id}.`,
    );
    this.#secondTries.forget(givenId);
    const call = this.#open(givenId, id, start);
    call.appendArguments(text);
    this.#endArguments(call);
  }

  #endUnendedArguments(call: ToolCall): void {
    if (call.state !== 'streaming') return;
    this.context.warn('missing-end', `The arguments of the tool call ${call.id} had no end.`);
    this.#endArguments(call);
  }

  #endArguments(call: ToolCall): void {
    if (call.state !== 'streaming') return;
    this.#repairArguments(call);
    call.endArguments();

    const signature = `${call.name} ${call.arguments}`;
    const twin = this.#bySignature.get(signature);
    if (twin && twin !== call && !twin.result) {
      this.context.warn(
        'identical-calls',
        `${call.name} was called twice with the same arguments. Both calls stand.`,
      );
    }
    this.#bySignature.set(signature, call);
    this.applyEarlyResults();
    this.context.options.onArgumentsEnd(call);
  }

  /** Uses a snapshot's arguments if the call's own are missing or broken. */
  #repairArguments(call: ToolCall): void {
    const text = this.#snapshotArguments.get(call);
    if (text && (!call.arguments || call.parsed.error)) call.replaceArguments(text);
  }

  #mergeMetadata(call: ToolCall, { metadata }: AgentEvent): void {
    if (isObject(metadata)) call.updateExtras({ metadata: { ...call.extras?.metadata, ...metadata } });
  }
}
