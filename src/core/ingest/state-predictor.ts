import type { AgentEvent } from '../../protocol/types.js';
import { deepEqual, defined, isObject, nonEmpty } from '../../util/json.js';
import type { Thread } from '../threads/thread.js';
import type { ToolCall } from '../tool-calls/tool-call.js';

/** Says which key of the shared state follows which argument of a tool. Without `argument`, it follows them all. */
interface Rule {
  tool: string;
  argument?: string;
  stateKey: string;
}

/** One key of the state, while it follows the arguments of one call. */
interface Prediction {
  rule: Rule;
  call: ToolCall;
  /** What the key held when the server last spoke for it. */
  confirmed: unknown;
  /** What was last written to the key. */
  predicted?: unknown;
  /** How long the arguments were at the last snapshot. That snapshot wins until they grow. */
  lengthAtSnapshot?: number;
  unsubscribe(): void;
}

function readRule(raw: unknown): Rule[] {
  if (!isObject(raw)) return [];
  const tool = nonEmpty(raw.tool);
  const stateKey = nonEmpty(raw.state_key);
  return tool && stateKey ? [{ tool, stateKey, argument: nonEmpty(raw.tool_argument) }] : [];
}

/** Streams the arguments of calls into the shared state, as the custom event `PredictState` of one run asks. */
export class StatePredictor {
  #rules: Rule[] = [];
  readonly #predictions = new Set<Prediction>();

  constructor(private readonly thread: Thread) {}

  /** Takes the rules of a custom event, if it has any. They replace earlier rules for the same tools. */
  readRules({ name, value }: AgentEvent): void {
    if (name !== 'PredictState') return;
    const rules = [value].flat().flatMap(readRule);
    const kept = this.#rules.filter((earlier) => !rules.some(({ tool }) => tool === earlier.tool));
    this.#rules = [...kept, ...rules];
  }

  /** Follows a call that has just started, if a rule names its tool. */
  follow(call: ToolCall): void {
    for (const rule of this.#rules) {
      if (rule.tool !== call.name) continue;
      const prediction: Prediction = {
        rule,
        call,
        confirmed: this.#read(rule),
        unsubscribe: call.subscribe(() => this.#update(prediction)),
      };
      this.#predictions.add(prediction);
    }
  }

  /** Call this after a snapshot has replaced the state. */
  snapshotArrived(): void {
    for (const prediction of this.#predictions) {
      prediction.confirmed = this.#read(prediction.rule);
      prediction.lengthAtSnapshot = prediction.call.arguments.length;
    }
  }

  close(): void {
    for (const prediction of this.#predictions) this.#abandon(prediction);
  }

  #update(prediction: Prediction): void {
    const { rule, call } = prediction;
    const isStreaming = call.state === 'streaming';
    const args = isStreaming ? call.partial : call.parsed.value;
    if (!isStreaming && !args) return this.#abandon(prediction);
    if (!isStreaming) this.#end(prediction);

    const value = rule.argument ? args?.[rule.argument] : args;
    if (value === undefined || call.arguments.length === prediction.lengthAtSnapshot) return;
    prediction.predicted = value;
    this.#write(rule, value);
  }

  /** Arguments that never became whole must not replace what the key held, such as a person's document. */
  #abandon(prediction: Prediction): void {
    const { rule, predicted, confirmed } = prediction;
    this.#end(prediction);
    if (predicted !== undefined && deepEqual(this.#read(rule), predicted)) this.#write(rule, confirmed);
  }

  #end(prediction: Prediction): void {
    prediction.unsubscribe();
    this.#predictions.delete(prediction);
  }

  #read({ stateKey }: Rule): unknown {
    return this.thread.state?.[stateKey];
  }

  #write({ stateKey }: Rule, value: unknown): void {
    this.thread.setState(defined({ ...this.thread.state, [stateKey]: value }));
  }
}
