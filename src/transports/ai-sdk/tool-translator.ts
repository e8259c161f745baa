import { deepEqual, defined, nonEmpty, toText, tryParse } from '../../util/json.js';
import { type ToolCallUpdate, UPDATE_TOOL_CALL } from '../../protocol/extensions.js';
import type { Interrupt, ResumeEntry } from '../../protocol/types.js';
import { readApproval, toInterrupt, withAnswer } from './approvals.js';
import { type Origin, originOf, toMetadata, wrap } from './origin.js';
import type { ResponseState } from './response.js';
import type { Approval, Chunk, ToolPart } from './types.js';

interface Call {
  /** The id in the thread. It differs from the SDK's where a provider has used that id before. */
  id: string;
  messageId: string;
  origin: Origin<ToolPart> & { part: ToolPart };
  /** The arguments so far. It is absent once they are complete. */
  streamed?: string;
  /** The input is free text, so its deltas are not JSON. */
  hasTextInput?: boolean;
  hasResult: boolean;
}

const TOOL_FAILED = 'The tool failed.';
const NOT_APPROVED = 'The call was not approved.';

/** Translates the tool calls of a response, with their approvals and results. */
export class ToolTranslator {
  /** The latest call under each of the SDK's ids, in this response or before it. */
  readonly #calls = new Map<string, Call>();
  readonly #takenIds = new Set<string>();
  /** The calls whose approval this response asked for. */
  readonly #asked = new Set<Call>();

  constructor(private readonly response: ResponseState) {
    const { history } = response;
    const answered = new Set(history.flatMap((each) => (each.role === 'tool' ? each.toolCallId : [])));
    for (const message of history) {
      for (const call of message.role === 'assistant' ? (message.toolCalls ?? []) : []) {
        const { id } = call;
        const known = originOf<ToolPart>(call) ?? response.origin<ToolPart>(undefined);
        const part = known.part ?? { type: `tool-${call.function.name}`, toolCallId: id };
        const origin = { ...known, part };
        this.#takenIds.add(id);
        this.#calls.set(part.toolCallId, { id, messageId: message.id, origin, hasResult: answered.has(id) });
      }
    }
  }

  /** Keeps the request's answers with their calls, because every later request has to repeat them. */
  recordAnswers(resume: readonly ResumeEntry[]): void {
    for (const call of this.#calls.values()) {
      const asked = call.origin.part.approval;
      const approval = asked && withAnswer(asked, resume);
      if (approval && approval !== asked) this.#setApproval(call, approval);
    }
  }

  start(chunk: Chunk): Call {
    const { response } = this;
    const toolCallId = toText(chunk.toolCallId);
    const toolName = toText(chunk.toolName);
    const messageId = response.nextId();
    const id = this.#takenIds.has(toolCallId) ? `${toolCallId}-${messageId}` : toolCallId;
    const identity = chunk.dynamic ? { type: 'dynamic-tool', toolName } : { type: `tool-${toolName}` };
    const part = { ...identity, toolCallId, ...detailsOf(chunk) };
    const origin = { ...response.origin(part), part };
    const hasTextInput = chunk.inputEncoding === 'text';
    const call = { id, messageId, origin, streamed: '', hasTextInput, hasResult: false };
    this.#takenIds.add(id);
    this.#calls.set(toolCallId, call);
    response.emit({
      type: 'TOOL_CALL_START',
      toolCallId: id,
      toolCallName: toolName,
      parentMessageId: messageId,
      metadata: toMetadata(origin),
    });
    return call;
  }

  delta(chunk: Chunk): void {
    const call = this.#find(chunk);
    const delta = toText(chunk.inputTextDelta);
    if (call?.streamed === undefined || call.hasTextInput || !delta) return;
    call.streamed += delta;
    this.response.emit({ type: 'TOOL_CALL_ARGS', toolCallId: call.id, delta });
  }

  /** Ends the arguments. The server may have changed what it streamed, by a schema's defaults for example. */
  input(chunk: Chunk): Call {
    const open = this.#find(chunk);
    const call = open?.streamed === undefined ? this.start(chunk) : open;
    const { object, wrapped } = wrap(chunk.input ?? {});
    if (!call.streamed) {
      this.response.emit({ type: 'TOOL_CALL_ARGS', toolCallId: call.id, delta: JSON.stringify(object) });
    } else if (!deepEqual(tryParse(call.streamed), object)) {
      this.#update(call, { arguments: JSON.stringify(object) });
    }
    call.streamed = undefined;
    call.origin = defined({ ...call.origin, wrapped, part: { ...call.origin.part, ...detailsOf(chunk) } });
    this.response.emit({ type: 'TOOL_CALL_END', toolCallId: call.id, metadata: toMetadata(call.origin) });
    return call;
  }

  inputError(chunk: Chunk): void {
    this.#fail(this.input(chunk), nonEmpty(chunk.errorText) ?? TOOL_FAILED);
  }

  output(chunk: Chunk): void {
    const call = this.#find(chunk);
    const output = chunk.output ?? null;
    if (!call) return this.#passOrphan(chunk);
    this.#noteGranted(call);
    if (chunk.preliminary) return this.#update(call, { progress: output });
    const isText = typeof output === 'string' || undefined;
    this.#emitResult(call, { content: toText(output) }, chunk, isText);
  }

  outputError(chunk: Chunk): void {
    const call = this.#find(chunk);
    if (!call) return this.#passOrphan(chunk);
    this.#noteGranted(call);
    this.#fail(call, nonEmpty(chunk.errorText) ?? TOOL_FAILED, chunk);
  }

  outputDenied(chunk: Chunk): void {
    const call = this.#find(chunk);
    if (!call) this.#passOrphan({ ...chunk, errorText: NOT_APPROVED });
    else if (!call.hasResult) this.#fail(call, call.origin.part.approval?.reason ?? NOT_APPROVED);
  }

  approvalRequest(chunk: Chunk): void {
    const call = this.#find(chunk);
    if (!call) return;
    this.#asked.add(call);
    this.#setApproval(call, readApproval(chunk));
  }

  /** The server has answered an approval by itself. */
  approvalResponse({ approvalId, approved, reason }: Chunk): void {
    for (const call of this.#asked) {
      const { approval } = call.origin.part;
      if (!approval || approval.id !== approvalId) continue;
      this.#setApproval(
        call,
        defined({ ...approval, approved: approved === true, reason: nonEmpty(reason) }),
      );
      if (approved !== true) this.#fail(call, nonEmpty(reason) ?? NOT_APPROVED);
    }
  }

  /** The approvals that a person has to answer. */
  interrupts(): Interrupt[] {
    return [...this.#asked].flatMap(({ id, origin, hasResult }) => {
      const { approval } = origin.part;
      const isOpen = approval && approval.approved === undefined && !approval.isAutomatic && !hasResult;
      return isOpen ? toInterrupt(approval, id) : [];
    });
  }

  forget(messageIds: ReadonlySet<string>): void {
    for (const [toolCallId, call] of this.#calls) {
      if (!messageIds.has(call.messageId)) continue;
      this.#calls.delete(toolCallId);
      this.#asked.delete(call);
    }
  }

  #find({ toolCallId }: Chunk): Call | undefined {
    return this.#calls.get(toText(toolCallId));
  }

  /** A tool that has run was approved. A replay comes without the request that said so. */
  #noteGranted(call: Call): void {
    const { approval } = call.origin.part;
    if (approval && approval.approved === undefined) this.#setApproval(call, { ...approval, approved: true });
  }

  #setApproval(call: Call, approval: Approval): void {
    call.origin = { ...call.origin, part: { ...call.origin.part, approval } };
    this.#update(call, { metadata: toMetadata(call.origin) });
  }

  #update({ id }: Call, change: Omit<ToolCallUpdate, 'toolCallId'>): void {
    this.response.emit({ type: 'CUSTOM', name: UPDATE_TOOL_CALL, value: { toolCallId: id, ...change } });
  }

  #fail(call: Call, error: string, chunk?: Chunk): void {
    this.#emitResult(call, { content: error, error }, chunk);
  }

  #emitResult(call: Call, result: { content: string; error?: string }, chunk?: Chunk, isText?: true): void {
    const { callProviderMetadata, ...details } = detailsOf(chunk);
    const part = defined({
      type: call.origin.part.type,
      ...details,
      resultProviderMetadata: callProviderMetadata,
    });
    call.hasResult = true;
    this.response.emit({
      type: 'TOOL_CALL_RESULT',
      messageId: `${call.messageId}-result`,
      toolCallId: call.id,
      ...result,
      metadata: toMetadata(this.response.origin(part, { isText })),
    });
  }

  /** A result for a call that is not known is passed on, so that the chat warns of it as over AG-UI. */
  #passOrphan({ toolCallId, output, errorText }: Chunk): void {
    const messageId = this.response.nextId();
    const content = toText(errorText ?? output);
    this.response.emit(
      defined({ type: 'TOOL_CALL_RESULT', messageId, toolCallId, content, error: errorText }),
    );
  }
}

/** What any chunk of a call may say about it, under the names that the SDK's part has for them. */
function detailsOf(chunk: Partial<Chunk> = {}): Record<string, unknown> {
  const { title, toolMetadata, providerExecuted, providerMetadata } = chunk;
  return defined({ title, toolMetadata, providerExecuted, callProviderMetadata: providerMetadata });
}
