import type { Interrupt, JsonPatchOperation, RunAgentInput } from '@ag-ui/core';

/** Holds the stream until the test calls `agent.resume()`. */
type Pause = { pause: true };

/** Holds the stream for this many milliseconds, as a slow tool would. For demos: tests should pause. */
type Wait = { wait: number };

/** The exact deltas to send, with any stops between them. */
type Deltas = readonly (string | Pause | Wait)[];

/** Any event as it is on the wire. Nothing checks it, so it can be as wrong as a real server's. */
export type RawEvent = { type: string; [field: string]: unknown };

/** One thing that the agent does in a run. Every `id` is generated when left out. */
export type Step =
  /** An assistant message, streamed word by word. */
  | string
  | { text: string | Deltas; id?: string }
  | { reasoning: string | Deltas; id?: string }
  /**
   * A tool call. `args` is an object, or JSON text that may be broken on purpose. With a `result` it is the server's
   * own tool; without one, the browser or a later `result` step answers it.
   */
  | { tool: string; args?: object | string | Deltas; result?: unknown; id?: string }
  /** Answers the call `id`, or else this run's oldest open call. A string is sent as it is, anything else as JSON. */
  | { result: unknown; id?: string }
  | { state: unknown }
  | { statePatch: readonly JsonPatchOperation[] }
  /** An activity of this type. Within a run, a later step of the same type replaces or patches it. */
  | { activity: string; content: object; id?: string }
  | { activity: string; patch: readonly JsonPatchOperation[]; id?: string }
  /** Ends the run with one or more questions for a person. */
  | { interrupt: Question | readonly Question[] }
  /** Ends the run with `RUN_ERROR`. */
  | { error: string; code?: string }
  /** Ends the stream with no final event, as a dropped connection does. */
  | { disconnect: true }
  | Pause
  | Wait
  | RawEvent;

type Question = Partial<Interrupt>;

/** A run as a server sent it. Nothing is added to its events, not even a missing start or end. */
export type RecordedRun = {
  events: readonly RawEvent[];
  /** @internal The request that it answered, where the recording holds that apart from the events. */
  input?: unknown;
};

/**
 * The answer to one request: some text, a list or generator of steps, or a recorded run. `RUN_STARTED` and
 * `RUN_FINISHED` are put around steps that do not bring their own.
 */
export type Reply = string | Iterable<Step> | AsyncIterable<Step> | RecordedRun;

/** What steps are expanded to: events to send, and stops between them. */
type EventOrStop = RawEvent | Pause | Wait;

const WORDS = /\s*\S+|\s+/g;
const TOKENS = /[^]{1,8}/gu;

/** Expands a reply to `input` into AG-UI events. */
export async function* expandReply(reply: Reply, input: RunAgentInput): AsyncGenerator<EventOrStop> {
  const ids = { threadId: input.threadId, runId: input.runId };
  if (typeof reply === 'object' && 'events' in reply) {
    // A live server would have echoed this request's ids, not those of the recorded one.
    for (const event of reply.events) {
      const namesItsRun = 'runId' in event && isRunEvent(event);
      yield namesItsRun ? { ...event, ...ids } : event;
    }
    return;
  }

  const expander = new StepExpander(ids);
  let last: RawEvent | undefined;
  for await (const step of typeof reply === 'string' ? [reply] : reply) {
    if (!last && !isRunEvent(step)) {
      last = { type: 'RUN_STARTED', ...ids };
      yield last;
    }
    if (typeof step === 'object' && 'disconnect' in step) return;
    for (const item of expander.expand(step)) {
      if ('type' in item) last = item;
      yield item;
    }
  }
  if (!last) yield { type: 'RUN_STARTED', ...ids };
  if (!endsRun(last)) yield { type: 'RUN_FINISHED', ...ids };
}

/** Whether this is one of the three events that start or end a run. */
export function isRunEvent(step: Step): boolean {
  return typeof step === 'object' && 'type' in step && (step.type === 'RUN_STARTED' || endsRun(step));
}

/** Whether this is a run's final event. */
export function endsRun(event: RawEvent | undefined): boolean {
  return event?.type === 'RUN_FINISHED' || event?.type === 'RUN_ERROR';
}

/** Expands the steps of one run. It numbers their ids, and knows which calls have no result yet. */
class StepExpander {
  readonly #ids: { threadId: string; runId: string };
  #openCalls: string[] = [];
  #idCount = 0;

  constructor(ids: { threadId: string; runId: string }) {
    this.#ids = ids;
  }

  *expand(step: Step): Generator<EventOrStop> {
    if (typeof step === 'string') yield* this.#text(step);
    else if ('type' in step || 'pause' in step || 'wait' in step) yield step;
    else if ('text' in step) yield* this.#text(step.text, step.id);
    else if ('reasoning' in step) yield* this.#reasoning(step.reasoning, step.id);
    else if ('tool' in step) yield* this.#call(step);
    else if ('result' in step) yield this.#result(step.result, step.id);
    else if ('state' in step) yield { type: 'STATE_SNAPSHOT', snapshot: step.state };
    else if ('statePatch' in step) yield { type: 'STATE_DELTA', delta: step.statePatch };
    else if ('activity' in step) yield this.#activity(step);
    else if ('interrupt' in step) yield this.#interrupt([step.interrupt].flat());
    else if ('error' in step)
      yield { type: 'RUN_ERROR', message: step.error, ...(step.code && { code: step.code }) };
    else throw new TypeError(`The script holds something that is not a step: ${JSON.stringify(step)}`);
  }

  #newId(): string {
    this.#idCount += 1;
    return `${this.#ids.runId}-${this.#idCount}`;
  }

  *#text(text: string | Deltas, messageId = this.#newId()): Generator<EventOrStop> {
    yield { type: 'TEXT_MESSAGE_START', messageId, role: 'assistant' };
    yield* streamDeltas({ type: 'TEXT_MESSAGE_CONTENT', messageId }, text, WORDS);
    yield { type: 'TEXT_MESSAGE_END', messageId };
  }

  *#reasoning(text: string | Deltas, messageId = this.#newId()): Generator<EventOrStop> {
    yield { type: 'REASONING_START', messageId };
    yield { type: 'REASONING_MESSAGE_START', messageId, role: 'reasoning' };
    yield* streamDeltas({ type: 'REASONING_MESSAGE_CONTENT', messageId }, text, WORDS);
    yield { type: 'REASONING_MESSAGE_END', messageId };
    yield { type: 'REASONING_END', messageId };
  }

  *#call(step: Extract<Step, { tool: string }>): Generator<EventOrStop> {
    const { tool, args = {}, id: toolCallId = this.#newId() } = step;
    this.#openCalls.push(toolCallId);
    yield { type: 'TOOL_CALL_START', toolCallId, toolCallName: tool, parentMessageId: this.#newId() };
    yield* streamDeltas(
      { type: 'TOOL_CALL_ARGS', toolCallId },
      Array.isArray(args) ? args : asText(args),
      TOKENS,
    );
    yield { type: 'TOOL_CALL_END', toolCallId };
    if ('result' in step) yield this.#result(step.result, toolCallId);
  }

  #result(result: unknown, toolCallId = this.#openCalls[0]): RawEvent {
    if (toolCallId === undefined)
      throw new Error('The script has a result, but no open tool call for it to answer.');
    this.#openCalls = this.#openCalls.filter((id) => id !== toolCallId);
    return {
      type: 'TOOL_CALL_RESULT',
      messageId: this.#newId(),
      toolCallId,
      role: 'tool',
      content: asText(result),
    };
  }

  #activity(step: Extract<Step, { activity: string }>): RawEvent {
    const target = {
      messageId: step.id ?? `${this.#ids.runId}-${step.activity}`,
      activityType: step.activity,
    };
    return 'patch' in step
      ? { type: 'ACTIVITY_DELTA', ...target, patch: step.patch }
      : { type: 'ACTIVITY_SNAPSHOT', ...target, content: step.content };
  }

  #interrupt(questions: readonly Question[]): RawEvent {
    const interrupts = questions.map((question) => ({
      id: this.#newId(),
      reason: 'input_required',
      ...question,
    }));
    return { type: 'RUN_FINISHED', ...this.#ids, outcome: { type: 'interrupt', interrupts } };
  }
}

function* streamDeltas(event: RawEvent, source: string | Deltas, pieces: RegExp): Generator<EventOrStop> {
  const deltas = typeof source === 'string' ? source.match(pieces) : source;
  for (const delta of deltas ?? []) {
    yield typeof delta === 'string' ? { ...event, delta } : delta;
  }
}

function asText(value: unknown): string {
  return typeof value === 'string' ? value : (JSON.stringify(value) ?? '');
}
