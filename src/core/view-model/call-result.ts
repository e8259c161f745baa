import { messageOf } from '../../protocol/problems.js';
import type { ContentPart, ToolMessage } from '../../protocol/types.js';
import { reuseUnchanged, tryParse } from '../../util/json.js';
import { textOf, toParts } from '../content.js';
import type { MessageContent, ToolCallError } from '../props.js';
import type { Checked, Schema } from '../schema/types.js';
import { validate } from '../schema/validate.js';
import { failureIn, isErrorReport } from '../tool-calls/results.js';
import type { ToolCall } from '../tool-calls/tool-call.js';
import type { CardContext } from './card-context.js';

/** One result of a call, as its card reads it. Each thing is worked out once, because a result may be very long. */
export class CallResult {
  readonly text: string;
  readonly content: readonly ContentPart[];
  readonly #checks = new WeakMap<Schema, Checked | Promise<Checked>>();
  #lastCheck?: Checked;
  #warnedOfMismatch = false;
  #reportedIsError = false;

  constructor(
    readonly source: MessageContent,
    private readonly call: ToolCall,
    private readonly context: CardContext,
  ) {
    this.text = textOf(source);
    this.content = toParts(source);
  }

  /** The failure that a server's result reports. A browser tool's result is never read that way. */
  reportedError(): ToolCallError | undefined {
    const { name, outcome } = this.call;
    const { result, hasBrowserResult } = outcome;
    if (!result || hasBrowserResult || this.context.scope.tool(name)) return undefined;
    return this.#isError(result) ? failureIn(result) : undefined;
  }

  /** The result as a schema sees it, or `undefined` until the first check has ended. */
  check(schema: Schema): Checked | undefined {
    const checked = this.#checks.get(schema) ?? this.#startCheck(schema);
    // A schema that was only registered anew must neither empty the card, nor give it new `data` that is equal.
    if (checked instanceof Promise) return this.#lastCheck;
    this.#lastCheck = reuseUnchanged(this.#lastCheck, checked);
    this.#checks.set(schema, this.#lastCheck);
    if (checked.error !== undefined) this.#warnOfMismatch(checked.error);
    return this.#lastCheck;
  }

  #startCheck(schema: Schema): Checked | Promise<Checked> {
    const json = tryParse(this.text);
    const checked = validate(schema, json === undefined ? this.text : json);
    this.#checks.set(schema, checked);
    if (checked instanceof Promise) {
      void checked.then((outcome) => {
        this.#checks.set(schema, outcome);
        this.call.refresh();
      });
    }
    return checked;
  }

  #warnOfMismatch(error: string): void {
    // An unanswered call has the empty result, which nobody promised would match.
    if (this.#warnedOfMismatch || this.source === '') return;
    this.#warnedOfMismatch = true;
    const message = `The result of ${this.call.name} does not match its resultSchema: ${error}`;
    this.context.warn('result-mismatch', message);
  }

  #reportThrowOfIsError(error: unknown): void {
    if (this.#reportedIsError) return;
    this.#reportedIsError = true;
    const message = `"isError" of ${this.call.name} threw: ${messageOf(error)}`;
    this.context.report('renderer-failed', message, error);
  }

  #isError(result: ToolMessage): boolean {
    const { call, context } = this;
    const isError = context.scope.callOption(call.name, 'isError');
    try {
      if (isError) return isError(this.text);
    } catch (error) {
      this.#reportThrowOfIsError(error);
    }
    // The AI SDK has an event of its own for a failure, so any result of its tools is a success.
    return context.options().protocol !== 'ai-sdk' && isErrorReport(result);
  }
}
