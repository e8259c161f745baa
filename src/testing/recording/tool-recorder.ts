import type { RunHandler } from '../../core/interceptor.js';
import type { HandlerContext } from '../../core/props.js';
import type { ToolCall } from '../../core/tool-calls/tool-call.js';
import type { Conversation } from '../../headless/conversation.js';
import { messageOf } from '../../protocol/problems.js';
import type { RunAgentInput } from '../../protocol/types.js';
import { deepEqual, tryParse } from '../../util/json.js';
import { browserToolsOf, cardsOf } from './chat.js';
import type { Entry, RecordedTool } from './format.js';

/** Records what the browser's tools do, so that a chat that lacks them can replay their calls. */
export class ToolRecorder {
  readonly #conversation: Conversation;
  readonly #add: (entry: Entry) => void;
  readonly #checkedCalls = new WeakSet<ToolCall>();
  readonly #callsWithApproval = new WeakSet<ToolCall>();
  #tools: RecordedTool[] = [];

  constructor(conversation: Conversation, add: (entry: Entry) => void) {
    this.#conversation = conversation;
    this.#add = add;
  }

  /** Records the list of tools if it has changed. A request's `input` tells which of them are available. */
  recordList(input?: RunAgentInput): void {
    const tools = browserToolsOf(this.#conversation).map(({ kind, config, removed }) => ({
      name: config.name,
      kind,
      available: input ? input.tools.some(({ name }) => name === config.name) : !removed,
      followUp: config.followUp,
      allowEdit: config.allowEdit,
      allowAlways: config.allowAlways,
    }));
    if (deepEqual(tools, this.#tools)) return;
    this.#tools = tools;
    this.#add({ type: 'tools', tools });
  }

  async recordHandler(context: HandlerContext, next: RunHandler): Promise<unknown> {
    const { toolCall, signal } = context;
    const tool = toolCall.function.name;
    this.#add({ type: 'handler', tool });
    let isRunning = true;
    const progress = (value: unknown): void => {
      if (isRunning && !signal.aborted) this.#add({ type: 'progress', value });
      context.progress(value);
    };
    try {
      const result = await next({ ...context, progress });
      if (!signal.aborted) this.#add({ type: 'result', tool, result });
      return result;
    } catch (error) {
      if (!signal.aborted) this.#add({ type: 'result', tool, error: messageOf(error) });
      throw error;
    } finally {
      isRunning = false;
    }
  }

  /** Records what their schemas and `needsApproval` say about the complete calls of the last turn. */
  recordVerdicts(): void {
    for (const card of cardsOf(this.#conversation.turns.at(-1))) {
      const call = card.type === 'toolCall' && this.#conversation.call(card.toolCallId);
      if (!call || call.state === 'streaming') continue;
      this.#recordApproval(call);
      void this.#recordInvalidArguments(call);
    }
  }

  #recordApproval(call: ToolCall): void {
    if (!call.approval || this.#callsWithApproval.has(call)) return;
    this.#callsWithApproval.add(call);
    const args = tryParse(call.arguments) ?? {};
    this.#add({ type: 'needsApproval', tool: call.name, args, message: call.approval.message });
  }

  async #recordInvalidArguments(call: ToolCall): Promise<void> {
    if (this.#checkedCalls.has(call)) return;
    this.#checkedCalls.add(call);
    const tool = browserToolsOf(this.#conversation).find(({ config }) => config.name === call.name);
    // Arguments that are not JSON fail in the same way without a schema.
    if (!tool || call.parsed.error) return;
    const { error } = await call.check(tool.parameters);
    if (error === undefined) return;
    this.#add({ type: 'invalidArguments', tool: call.name, args: call.parsed.value, message: error });
  }
}
