import { freeId } from '../../util/ids.js';
import { deepEqual, isObject, isTooDeep, nonEmpty, toText, tryParse } from '../../util/json.js';
import type { AgentEvent, ToolMessage } from '../../protocol/types.js';
import { type Entry, isUserMessage } from '../thread/entries.js';
import { type CallSink, sameArguments } from '../thread/merge.js';
import type { ToolCall } from '../thread/tool-call.js';
import { claimId } from './claim-id.js';
import type { RunContext } from './context.js';
import { readDetails, readId, readMessage } from './read-messages.js';

/** What some servers answer for a tool that the browser is to run. */
const PLACEHOLDER = 'Forwarded to client';

/** A start under an id that is taken. Only its complete arguments tell whether it is the same call again. */
interface Repeat {
  start: AgentEvent;
  of: ToolCall;
  text: string;
}

/** Reads the tool calls of one run into the thread, in whatever order their events come. */
export class CallReader implements CallSink {
  /** The calls of this run, under the ids that the server uses. */
  readonly #calls = new Map<string, ToolCall>();
  readonly #repeats = new Map<string, Repeat>();
  /** Calls that were started again while they streamed. Their next delta begins the arguments afresh. */
  readonly #restarted = new Set<ToolCall>();
  /** Arguments and results whose call has not been seen. It may still come. */
  readonly #earlyArguments = new Map<string, string>();
  readonly #orphans = new Map<string, ToolMessage>();
  /** What a snapshot gave for calls that were still streaming. It counts if the stream's own come to nothing. */
  readonly #spareArguments = new Map<ToolCall, string>();
  /** Replayed calls whose result or open question is stored. They stay as they are while their events go by. */
  readonly #stored = new Set<ToolCall>();
  readonly #bySignature = new Map<string, ToolCall>();
  #latest?: string;

  /** `onComplete` hears of each call whose arguments have ended. */
  constructor(
    private readonly run: RunContext,
    private readonly onComplete: (call: ToolCall) => void,
  ) {}

  start(event: AgentEvent): void {
    const { thread, warn } = this.run;
    const id = (this.#latest = readId(event.toolCallId) ?? this.run.inventId(event));
    this.#resolveRepeat(id);
    const known = this.find(id) ?? thread.forgotten.get(id);
    if (!known || thread.isAhead(known)) {
      this.#open(id, id, event);
    } else if (known.phase === 'streaming') {
      warn('duplicate-call', `The tool call ${id} was started twice.`);
      this.#restarted.add(known);
    } else {
      this.#repeats.set(id, { start: event, of: known, text: '' });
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
      this.run.warn('missing-start', `Arguments came for the tool call ${id}, which was not started.`);
      this.#earlyArguments.set(id, (this.#earlyArguments.get(id) ?? '') + delta);
    } else if (delta && !call.tooDeep && !this.#stored.has(call)) {
      if (call.phase !== 'streaming') {
        this.run.warn('content-after-end', `Arguments came after the end of the tool call ${id}.`);
        const text = call.arguments;
        if (call.result && (!text || call.parsed.error)) call.setArguments(text + delta);
        if (call.result) return;
        call.startArguments();
        call.appendArguments(text);
      } else if (this.#restarted.delete(call)) {
        call.startArguments();
      }
      this.#mergeMetadata(call, event);
      call.appendArguments(delta);
      if (call.tooDeep) this.onComplete(call);
    }
  }

  end(event: AgentEvent): void {
    const id = this.#idOf(event);
    this.#resolveRepeat(id);
    const call = this.find(id);
    if (!call) return this.run.warn('wrong-id', `TOOL_CALL_END came for ${id}, which was not started.`);
    this.#mergeMetadata(call, event);
    this.#complete(call);
  }

  result(event: AgentEvent): void {
    const given = this.#idOf(event);
    this.#resolveRepeat(given);
    const call = this.find(given);
    const toolCallId = call?.id ?? given;
    const id = readId(event.messageId) ?? `${toolCallId}-result`;
    const result = readMessage({ ...event, id, role: 'tool', toolCallId }) as ToolMessage;
    if (!call) {
      this.run.warn('orphan-result', `A result came for the tool call ${given}, which is not known.`);
      return void this.#orphans.set(given, result);
    }
    this.#completeUnended(call);
    this.#stored.delete(call);
    this.takeResult(call, result);
  }

  takeArguments(call: ToolCall, text: string): void {
    const result = this.run.thread.forgotten.get(call.id)?.result;
    if (result && !call.result) call.setResult(result);
    if (call.phase === 'streaming') return void this.#spareArguments.set(call, text);
    if (!text || (call.arguments && sameArguments(call, text))) return;
    call.setArguments(text);
    if (isTooDeep(text)) this.onComplete(call);
  }

  /** Every result from the server comes through here, those in snapshots and replays too. */
  takeResult(call: ToolCall, result: ToolMessage): void {
    const { scope, replay, warn } = this.run;
    if (result.content === PLACEHOLDER && (replay || call.result || scope.tool(call.name))) {
      warn(
        'placeholder-result',
        `The result "${PLACEHOLDER}" was ignored, as the browser answers ${call.name}.`,
      );
    } else if (!deepEqual(call.result, result)) {
      this.#mend(call, this.#spareArguments.get(call));
      call.setResult(result);
    }
  }

  /** Gives the results that came too early to the calls that have turned up since. */
  adoptOrphans(): void {
    for (const [id, result] of this.#orphans) {
      const call = this.find(id);
      if (!call || call.phase === 'streaming') continue;
      this.#orphans.delete(id);
      if (!call.result) this.takeResult(call, result);
    }
  }

  /** Ends whatever a run that finished well left open. */
  close(): void {
    for (const id of this.#repeats.keys()) this.#resolveRepeat(id);
    for (const call of this.#calls.values()) this.#completeUnended(call);
  }

  /** The call that the server means by an id. */
  find(id: string): ToolCall | undefined {
    return this.run.thread.call(this.#calls.get(id)?.id ?? id);
  }

  #idOf(event: AgentEvent): string {
    const id = readId(event.toolCallId);
    if (!id) this.run.warn('missing-id', `${event.type} came without a toolCallId.`);
    return id ?? this.#latest ?? this.run.inventId(event);
  }

  #open(given: string, id: string, event: AgentEvent): ToolCall {
    const { thread, warn } = this.run;
    let call = thread.call(id);
    if (call) {
      thread.reach(call);
    } else {
      const name = nonEmpty(event.toolCallName);
      if (!name) warn('malformed-event', `The tool call ${id} has no name.`);
      const { subagentRunId } = readDetails(event);
      const envelope = {
        id: this.#parentOf(id, event),
        role: 'assistant' as const,
        ...(subagentRunId && { subagentRunId }),
      };
      call = thread.add(thread.createCall(id, name ?? 'unknown', envelope));
    }
    this.run.cards++;
    this.#calls.set(given, call);
    this.#mergeMetadata(call, event);
    if (call.result || call.asked) {
      this.#stored.add(call);
      this.#repeats.set(given, { start: { ...event, toolCallName: call.name }, of: call, text: '' });
    } else {
      call.startArguments();
      call.appendArguments(this.#earlyArguments.get(given) ?? '');
      this.#earlyArguments.delete(given);
    }
    return call;
  }

  /** The named parent if it is an assistant's message of this turn, and otherwise a message of the call's own. */
  #parentOf(id: string, event: AgentEvent): string {
    const { thread, warn } = this.run;
    const named = readId(event.parentMessageId);
    if (named) {
      const parent = claimId(this.run, named, 'assistant');
      const first = thread.partsOf(parent)[0];
      const isBound = (entry: Entry): boolean =>
        entry === first || (isUserMessage(entry) && !thread.isAhead(entry));
      if (!first || thread.entries.findLast(isBound) === first) return parent;
      warn('wrong-id', `The tool call ${id} names ${parent} as its parent, which is no reply of this turn.`);
    }
    return freeId(id, (candidate) => thread.partsOf(candidate).length > 0);
  }

  #resolveRepeat(given: string): void {
    const repeat = this.#repeats.get(given);
    if (!repeat) return;
    this.#repeats.delete(given);
    const { thread, warn } = this.run;
    const { start, of, text } = repeat;
    const sameName = (call: ToolCall): boolean => call.name === (nonEmpty(start.toolCallName) ?? call.name);
    if (this.#stored.has(of) && sameName(of)) {
      if (!of.result && isObject(tryParse(text))) this.takeArguments(of, text);
      else if (text.startsWith(of.arguments)) this.#mend(of, text); // The page stopped reading before the server did.
      return;
    }

    // Earlier calls under this id were given the ids that `freeId` counts through.
    const earlier = (id: string): ToolCall | undefined => {
      const call = thread.call(id) ?? thread.forgotten.get(id);
      return call && !thread.isAhead(call) ? call : undefined;
    };
    const id = freeId(given, (candidate) => {
      const call = earlier(candidate);
      return !!call && !(sameName(call) && (!text || sameArguments(call, text)));
    });
    const twin = earlier(id);

    if (twin) {
      warn('duplicate-call', `The tool call ${given} was sent again. It counts once.`);
      if (twin.result) this.#calls.set(given, twin);
    } else if (this.#calls.get(given) === of && sameName(of) && (!of.result || !of.parsed.value)) {
      warn(
        'duplicate-call',
        `The tool call ${given} was sent again with other arguments, which replace the first.`,
      );
      of.setArguments(text);
      this.onComplete(of);
    } else {
      warn('reused-id', `The id ${given} was used for another tool call. That call is now ${id}.`);
      const call = this.#open(given, id, start);
      this.#repeats.delete(given);
      call.appendArguments(text);
      this.#complete(call);
    }
  }

  #completeUnended(call: ToolCall): void {
    if (call.phase !== 'streaming') return;
    this.run.warn('missing-end', `The arguments of the tool call ${call.id} had no end.`);
    this.#complete(call);
  }

  #complete(call: ToolCall): void {
    if (call.phase !== 'streaming') return;
    this.#mend(call, this.#spareArguments.get(call));
    call.enter('pending');
    const signature = `${call.name} ${call.arguments}`;
    const twin = this.#bySignature.get(signature);
    if (twin && twin !== call && !twin.result) {
      this.run.warn(
        'identical-calls',
        `${call.name} was called twice with the same arguments. Both calls stand.`,
      );
    }
    this.#bySignature.set(signature, call);
    this.adoptOrphans();
    this.onComplete(call);
  }

  /** Takes another account of a call's arguments, if its own are missing or broken. */
  #mend(call: ToolCall, text: string | undefined): void {
    if (text && (!call.arguments || call.parsed.error)) call.setArguments(text);
  }

  #mergeMetadata(call: ToolCall, { metadata }: AgentEvent): void {
    if (isObject(metadata))
      call.extras = { ...call.extras, metadata: { ...call.extras?.metadata, ...metadata } };
  }
}
