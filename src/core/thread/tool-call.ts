import { isObject, type JsonObject, tryParse } from '../../util/json.js';
import type { ToolMessage, WireToolCall } from '../../protocol/types.js';
import type { ToolCallError } from '../props.js';
import type { Checked, Schema } from '../schema/types.js';
import { validate } from '../schema/validate.js';
import { type Parsed, parseArguments, PartialArguments, TOO_DEEP } from './arguments.js';
import { BaseEntry } from './base-entry.js';
import { textOf } from './entries.js';

/**
 * The life of a tool call: each phase, and the phases that it can go on to. Besides these, a result
 * ends any of them, because the server or a person's Stop may overtake whatever the browser is doing.
 */
const TRANSITIONS = {
  /** The arguments are arriving. */
  streaming: ['pending'],
  /** The arguments are complete, and it is not yet known who will answer. */
  pending: ['streaming', 'asking', 'queued', 'interrupted', 'unanswered', 'abandoned'],
  /** A question that a person can answer. */
  asking: ['streaming', 'pending', 'answered', 'interrupted', 'unanswered', 'abandoned'],
  /** A person has answered, and the answer is held until the run has ended well. */
  answered: ['streaming', 'pending', 'interrupted', 'abandoned'],
  /** A handler's call that waits for its turn. */
  queued: ['running', 'abandoned'],
  running: [],
  /** The server has asked about it through an interrupt. */
  interrupted: ['streaming', 'pending', 'unanswered', 'abandoned'],
  /** Nobody will answer. It shows as complete, and gets an empty result with the next request. */
  unanswered: ['streaming', 'asking', 'interrupted', 'abandoned'],
  /** The browser's, but not to be run. It shows as cancelled, and is so with the next request. */
  abandoned: ['streaming', 'asking', 'interrupted'],
  complete: [],
  failed: [],
  cancelled: [],
} as const;
export type Phase = keyof typeof TRANSITIONS;

/** Starts the `error` of a cancelled call's result, which is how it is known again in a replay. */
const CANCELLED = 'Cancelled: ';
export const NOT_RUN = 'The tool was not run.';

/** How a call with this result has ended. */
function errorOf({ content, error }: ToolMessage): ToolCallError | undefined {
  if (error?.startsWith(CANCELLED)) return { kind: 'cancelled', message: error.slice(CANCELLED.length) };
  const text = textOf(content);
  if (error) return { kind: 'failed', message: error };
  const report = text.includes('"stopped"') && tryParse(text);
  // The runtime's own result for a stopped call has a reason. A tool may well report that something is "stopped".
  const isStop =
    isObject(report) &&
    report.status === 'stopped' &&
    ('reason' in report || Object.keys(report).length === 1);
  return isStop ? { kind: 'cancelled', message: 'The run was stopped.' } : undefined;
}

export class ToolCall extends BaseEntry {
  readonly kind = 'call';
  id = '';
  name = '';
  /** The call's own `metadata` and `encryptedValue`, which go back as they came. */
  extras?: Pick<WireToolCall, 'metadata' | 'encryptedValue'>;
  result?: ToolMessage;
  /** It came from history rather than from a run that this page asked for, so no handler may run for it. */
  restored = false;

  #phase: Phase = 'pending';
  #error?: ToolCallError;
  #answer?: string;
  #text = '';
  #partial?: PartialArguments;
  /** What had been parsed when the stream of arguments ended. */
  #lastPartial?: JsonObject;
  #parsed?: Parsed;
  #checks?: WeakMap<Schema, Checked | Promise<Checked>>;

  get phase(): Phase {
    return this.#phase;
  }

  /** Whether it is a question that was put to a person, and has no result yet. */
  get asked(): boolean {
    return this.#phase === 'asking' || this.#phase === 'answered';
  }

  /** Why the call did not succeed, as far as that is known. */
  get error(): ToolCallError | undefined {
    if (this.#phase === 'abandoned') return { kind: 'cancelled', message: NOT_RUN };
    if (this.#error || this.#phase === 'streaming') return this.#error;
    const message = this.parsed.error;
    return message ? { kind: 'failed', message } : undefined;
  }

  /** The JSON text of the arguments so far. */
  get arguments(): string {
    return this.#text;
  }

  /** The complete arguments. History is parsed only when something looks at it. */
  get parsed(): Parsed {
    return (this.#parsed ??= parseArguments(this.#text));
  }

  /** What can be read of arguments that are still streaming, or never became whole. */
  get partial(): JsonObject | undefined {
    return this.#partial?.value ?? this.#lastPartial;
  }

  get wire(): WireToolCall {
    return {
      id: this.id,
      type: 'function',
      function: { name: this.name, arguments: this.#text },
      ...this.extras,
    };
  }

  /** Moves to a phase if the present one allows it, and tells whether it did. */
  enter(phase: Phase): boolean {
    if (!(TRANSITIONS[this.#phase] as readonly Phase[]).includes(phase)) return false;
    this.#phase = phase;
    if (phase !== 'streaming') this.#endPartial();
    this.notify(undefined);
    return true;
  }

  /** Begins the arguments afresh. */
  startArguments(): void {
    if (this.#phase !== 'streaming' && !this.enter('streaming')) return;
    this.#reset('');
    this.#partial = new PartialArguments(() => this.#phase === 'streaming' && this.notify(''));
  }

  appendArguments(delta: string): void {
    if (!this.#partial || this.#partial.tooDeep) return;
    this.#text += delta;
    this.#parsed = undefined;
    this.#partial.write(delta);
    if (this.#partial.tooDeep) this.enter('pending');
  }

  get tooDeep(): boolean {
    return this.#phase !== 'streaming' && this.parsed.error === TOO_DEEP;
  }

  /** Replaces the arguments whole. An answer that is being held was given to the old ones, and is dropped. */
  setArguments(text: string): void {
    if (text === this.#text) return;
    this.#reset(text);
    if (this.#phase === 'streaming' || this.#phase === 'answered') this.enter('pending');
    else this.notify(undefined);
  }

  /** The complete arguments as a schema sees them. Each schema validates them once. */
  check(schema: Schema | undefined): Checked | Promise<Checked> {
    const { value, error } = this.parsed;
    if (error !== undefined) return { error };
    if (!schema) return { value };
    const checks = (this.#checks ??= new WeakMap());
    let checked = checks.get(schema);
    if (!checked) {
      checks.set(schema, (checked = validate(schema, value)));
      if (checked instanceof Promise) {
        void checked.then((outcome) => {
          checks.set(schema, outcome);
          this.notify(undefined);
        });
      }
    }
    return checked;
  }

  /** Takes a person's answer, and tells whether it was the first. */
  hold(answer: string): boolean {
    if (this.#phase === 'asking') this.#answer = answer;
    return this.enter('answered');
  }

  /** Makes a held answer the result, and tells whether there was one. */
  commit(): boolean {
    const held = this.#phase === 'answered';
    if (held) this.complete(this.#answer!);
    return held;
  }

  complete(content: string): void {
    this.#finish(content);
  }

  fail(message: string): void {
    this.#finish(`Error: ${message}`, message);
  }

  cancel(message: string, content = CANCELLED + message): void {
    this.#finish(content, CANCELLED + message);
  }

  /** Takes a result from the server, a replay or storage. It replaces any other. */
  setResult(result: ToolMessage): void {
    // An event cannot carry `error`, and many servers drop it: an echo of a failure is still a failure.
    const { content, error } = this.result ?? {};
    this.result = error && content === result.content ? { error, ...result } : result;
    this.#error = errorOf(this.result);
    this.#phase = this.#error?.kind ?? 'complete';
    this.#endPartial();
    this.notify(undefined);
  }

  /** The browser's own results never replace one. Their id is always the same, as servers dedupe by it. */
  #finish(content: string, error?: string): void {
    if (this.result) return;
    this.setResult({
      id: `${this.id}-result`,
      role: 'tool',
      toolCallId: this.id,
      content,
      ...(error && { error }),
    });
  }

  #reset(text: string): void {
    this.#text = text;
    this.#partial = this.#lastPartial = this.#parsed = this.#checks = undefined;
  }

  #endPartial(): void {
    if (this.#partial && this.parsed.error) this.#lastPartial = this.#partial.value;
    this.#partial = undefined;
  }
}
