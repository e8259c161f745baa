import { readId } from '../../protocol/read-fields.js';
import type { AgentEvent, Interrupt } from '../../protocol/types.js';
import { freeId, withoutAddedNumber } from '../../util/ids.js';
import { nonEmpty } from '../../util/json.js';
import type { ToolCall } from '../tool-calls/tool-call.js';
import type { Entry } from '../transcript/entries.js';
import type { Transcript } from '../transcript/transcript.js';
import type { ReadContext } from './read-context.js';

/** A start under an id that is taken. Only its complete arguments tell whether it is the same call again. */
export interface Repeat {
  start: AgentEvent;
  /** The call that has the id. */
  earlier: ToolCall;
  /** The arguments so far. */
  text: string;
}

export type RepeatVerdict =
  /** The same call was sent twice. */
  | { type: 'duplicate'; call: ToolCall }
  /** The earlier call was sent again with better arguments. */
  | { type: 'correction' }
  /** It is another call. A history may hold each id only once, so it gets this one. */
  | { type: 'new'; id: string };

/**
 * A call is identified within its turn: after a new message of the user, the same id, name and arguments are a
 * new call. The exception is a server that streams an old message again, which names that message as the parent.
 */
function mayBeMeant(transcript: Transcript, call: ToolCall, start: AgentEvent): boolean {
  const turn = transcript.turnOf(call);
  const isOfThisTurn = !!turn && turn === transcript.turns.at(-1);
  const isEvicted = !turn && !!transcript.evictedCall(call.id);
  return isOfThisTurn || isEvicted || readId(start.parentMessageId) === call.envelope.id;
}

/** Decides what a repeated start was. `isOfThisRun` says whether the earlier call was made in the same run. */
export function identifyRepeat(
  context: ReadContext,
  givenId: string,
  { start, earlier, text }: Repeat,
  isOfThisRun: boolean,
): RepeatVerdict {
  const hasSameName = (call: ToolCall): boolean => call.name === (nonEmpty(start.toolCallName) ?? call.name);
  const isSameCall = (call: ToolCall): boolean =>
    mayBeMeant(context.transcript, call, start) && hasSameName(call) && (!text || call.hasArguments(text));

  // Earlier calls under this id were given the ids that `freeId` counts through, so this visits each of them.
  const sameCalls: ToolCall[] = [];
  const id = freeId(givenId, (candidate) => {
    const call = context.ownerOfCallId(candidate);
    if (call && isSameCall(call)) sameCalls.push(call);
    return !!call;
  });
  const parentId = readId(start.parentMessageId);
  const duplicated = sameCalls.find(({ envelope }) => envelope.id === parentId) ?? sameCalls.at(-1);
  if (duplicated) return { type: 'duplicate', call: duplicated };

  const canBeCorrected = !earlier.result || !earlier.parsed.value;
  return isOfThisRun && hasSameName(earlier) && canBeCorrected ? { type: 'correction' } : { type: 'new', id };
}

const lastText = ({ turns }: Transcript): Entry | undefined =>
  turns.at(-1)?.entries.findLast(({ kind }) => kind === 'text');

/**
 * The duplicates of calls that an earlier run has answered. A server may only be streaming those again, or the model
 * may be trying once more under the same id. The end of the run tells: it waits for an answer only in the second case.
 */
export class SecondTries {
  readonly #candidates = new Map<string, { repeat: Repeat; call: ToolCall; textBefore?: Entry }>();

  constructor(private readonly context: ReadContext) {}

  /** A model's second try comes in a new message. */
  note(givenId: string, repeat: Repeat, call: ToolCall): void {
    const parentId = readId(repeat.start.parentMessageId);
    const wasAnswered = !!call.result || !!call.outcome.provisionalResult?.content;
    if (!wasAnswered || !parentId || parentId === call.envelope.id) return;
    this.#candidates.set(givenId, { repeat, call, textBefore: lastText(this.context.transcript) });
  }

  /** The server has answered the call, or has used its id once more. */
  forget(givenId: string): void {
    this.#candidates.delete(givenId);
  }

  /**
   * The repeats that a finished run waits for: those that its interrupts name, and those that it ends in.
   * A browser tool's call that has succeeded is never among them, so that its effect cannot be doubled.
   */
  awaited(interrupts: readonly Interrupt[]): [givenId: string, Repeat][] {
    const { transcript, options } = this.context;
    const asked = new Set(interrupts.map(({ toolCallId }) => toolCallId));
    return [...this.#candidates]
      .filter(([givenId, { call, textBefore }]) => {
        if (asked.has(givenId)) return !!call.error || !options.isBrowserTool(call.name);
        return !!call.error && lastText(transcript) === textBefore;
      })
      .map(([givenId, { repeat }]) => [givenId, repeat]);
  }
}

/** The calls that the last run stopped to ask about. Its interrupts are the last entries that it added. */
function callsJustAskedAbout(transcript: Transcript): ToolCall[] {
  const entries = transcript.turns.at(-1)?.entries ?? [];
  const firstInterrupt = entries.findLastIndex(({ kind }) => kind !== 'interrupt') + 1;
  return entries
    .slice(firstInterrupt)
    .filter((entry) => entry.kind === 'interrupt')
    .flatMap(({ interrupt }) => transcript.call(interrupt.toolCallId ?? '') ?? []);
}

/**
 * The renamed calls that a run which starts now may go on with, by the ids that the server gave them. A server that
 * resumes such a call still uses its own id, which in the transcript belongs to an earlier call.
 */
export function continuedRenamedCalls(context: ReadContext): Map<string, ToolCall> {
  const { transcript } = context;
  const continued = new Set([...transcript.openCalls, ...callsJustAskedAbout(transcript)]);
  const byGivenId = new Map<string, ToolCall>();
  for (const call of continued) {
    const owner = context.ownerOfCallId(withoutAddedNumber(call.id));
    if (owner && !continued.has(owner)) byGivenId.set(owner.id, call);
  }
  return byGivenId;
}
