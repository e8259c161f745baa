import { messageOf } from '../../protocol/problems.js';
import { reuseUnchanged, toText } from '../../util/json.js';
import type { CallCard } from '../cards.js';
import type { AnyCallProps, CardStateProps, Respond, ToolCallError, ToolCallStatus } from '../props.js';
import type { Schema } from '../schema/types.js';
import type { CallState } from '../tool-calls/call-machine.js';
import { NOT_RUN } from '../tool-calls/results.js';
import type { ToolCall } from '../tool-calls/tool-call.js';
import { CallResult } from './call-result.js';
import type { CardContext } from './card-context.js';
import { titleOf } from './title.js';

const NO_ARGUMENTS = Object.freeze({});

/** In these states a call waits for a person or for the server, whatever its tool's schema says. */
const SUSPENDED_STATES: CallState[] = ['interrupted', 'resuming', 'awaitingApproval'];

/** Works out the card of one tool call. It remembers what it gave last time, so that equal props stay identical. */
export class CallCardBuilder {
  #status: ToolCallStatus = 'inProgress';
  #error?: ToolCallError;
  /** The arguments as the call or its schema last gave them, and as the card got them. */
  #source: unknown;
  #parameters: unknown;
  #result?: CallResult;
  #warnedOfMismatch = false;
  #reportedTitle = false;

  constructor(
    private readonly call: ToolCall,
    private readonly context: CardContext,
  ) {}

  build(cardState: CardStateProps): CallCard {
    const { call, context } = this;
    const outcome = this.#currentResult();
    const error = reuseUnchanged(this.#error, this.#currentError() ?? outcome.reportedError());
    this.#error = error;
    const tool = context.scope.tool(call.name);
    const renderer = context.scope
      .renderers('renderer', call.name)
      .find(({ config }) => config.render ?? (error && config.renderError));

    this.#updateArguments(tool?.parameters, renderer?.parameters ?? tool?.parameters);
    const resultSchema =
      this.#status === 'complete' && !error && context.scope.callOption(call.name, 'resultSchema');
    const checked = resultSchema ? outcome.check(resultSchema) : undefined;
    // A card that is promised `data` does not see the result until it has been validated.
    const status = resultSchema && !checked ? 'executing' : this.#status;
    const parameters = this.#parameters;
    const result = status === 'complete' ? outcome.text : undefined;
    const props: AnyCallProps = {
      name: call.name,
      toolCallId: call.id,
      agentId: context.agentId(),
      status,
      parameters,
      args: parameters,
      result,
      ...cardState,
    };
    const title = this.#title();
    if (title) props.title = title;
    if (status === 'complete') props.content = outcome.content;
    if (checked && checked.error === undefined) props.data = checked.value;
    if (error) props.error = error;
    if (call.answer !== undefined) props.answer = call.answer;
    if (status === 'executing' && call.progress !== undefined) props.progress = call.progress;
    if (renderer?.kind === 'question' || (tool?.kind === 'question' && !tool.removed)) {
      props.description = (tool ?? renderer)?.config.description ?? '';
      props.respond = status === 'executing' ? this.#respond : undefined;
    }

    const isUnanswered = !error && result === '' && !tool;
    const render = error ? renderer?.config.renderError : renderer?.config.render;
    return {
      property: 'toolCall',
      render: checked?.error === undefined ? render : undefined,
      props,
      input: renderer?.kind === 'component' && !error ? parameters : props,
      foldable: !renderer || !!renderer.config.group,
      mayThrow: status === 'inProgress' || isUnanswered,
    };
  }

  readonly #respond: Respond = async (answer) => {
    const text = toText(answer);
    this.context.interceptors.reportAct({ name: 'respond', partKey: this.call.key, args: [answer] });
    const loop = this.context.loop();
    loop.answerCall(this.call, text);
    // A card may leave the page as soon as this resolves. Tabs that answer at once save in the order of the lock,
    // but nobody waits for a lock that is held for a whole run.
    if (!loop.thread.isAtWork) await loop.leadership.acquired();
    await loop.leadership.trySave();
  };

  #currentResult(): CallResult {
    const content = this.call.outcome.shownResult?.content ?? '';
    if (this.#result?.source !== content) this.#result = new CallResult(content, this.call, this.context);
    return this.#result;
  }

  #title(): string | undefined {
    const { call, context } = this;
    try {
      return titleOf(context.scope, call.name, this.#parameters);
    } catch (error) {
      // A function may well throw on arguments that are partial or invalid. The name stands in.
      if (this.#status === 'inProgress' || this.#error || this.#reportedTitle) return undefined;
      this.#reportedTitle = true;
      context.report('renderer-failed', `"title" of ${call.name} threw: ${messageOf(error)}`, error);
      return undefined;
    }
  }

  #currentError(): ToolCallError | undefined {
    const { call } = this;
    const loop = this.context.loop();
    // A call whose resume failed, or has not left, stays open for Retry. Until then it must not look busy.
    if (call.state !== 'interrupted' || loop.status !== 'idle' || call.error?.reason) return call.error;
    const { failure } = loop.thread.run;
    return failure ? { kind: 'failed', message: failure.message } : { kind: 'cancelled', message: NOT_RUN };
  }

  /** Works out the status and the arguments together, as a call is `executing` only once they are validated. */
  #updateArguments(toolSchema: Schema | undefined, cardSchema: Schema | undefined): void {
    const { call } = this;
    if (call.state === 'streaming') {
      this.#status = 'inProgress';
      this.#source = call.partial ?? NO_ARGUMENTS;
      this.#parameters = this.#source;
      return;
    }

    const isOver = !!call.result || call.state === 'unanswered' || !!this.#error;
    const status = isOver ? 'complete' : 'executing';
    const raw = call.parsed.value ?? call.partial ?? NO_ARGUMENTS;
    if (call.parsed.error) return this.#show(status, raw);

    const forTool = call.check(toolSchema);
    const forCard = call.check(cardSchema);
    if (forTool instanceof Promise || forCard instanceof Promise) {
      // A schema that was only registered anew must not send a card back to its first state.
      if (this.#status !== 'inProgress') return this.#show(status, this.#source);
      return this.#show(this.#error ? status : 'inProgress', raw);
    }
    // A call with invalid arguments fails when its run ends. Until then, its card must not invite an answer.
    const willFail = forTool.error !== undefined && !isOver && !SUSPENDED_STATES.includes(call.state);
    if (willFail) return this.#show('inProgress', raw);
    if (forCard.error === undefined) return this.#show(status, forCard.value);

    this.#show(status, raw);
    if (this.#error || this.#warnedOfMismatch) return;
    this.#warnedOfMismatch = true;
    const message = `The arguments of ${call.name} do not match its renderer's schema: ${forCard.error}`;
    this.context.warn('arguments-mismatch', message);
  }

  #show(status: ToolCallStatus, source: unknown): void {
    this.#status = status;
    if (source === this.#source) return;
    this.#source = source;
    this.#parameters = reuseUnchanged(this.#parameters, source);
  }
}
