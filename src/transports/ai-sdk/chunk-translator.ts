import { defined, isObject, type JsonObject, nonEmpty, toText } from '../../util/json.js';
import { ChatError } from '../../protocol/problems.js';
import type { AgentEvent } from '../../protocol/types.js';
import { ActivityTranslator } from './activity-translator.js';
import { originsOf, toMetadata } from './origin.js';
import { type ResponseSource, ResponseState } from './response.js';
import { TextTranslator } from './text-translator.js';
import { ToolTranslator } from './tool-translator.js';
import type { Chunk } from './types.js';

/** Translates one response of an AI SDK route into one AG-UI run. */
export class ChunkTranslator {
  readonly #response: ResponseState;
  readonly #text: TextTranslator;
  readonly #reasoning: TextTranslator;
  readonly #tools: ToolTranslator;
  readonly #activities: ActivityTranslator;
  #phase: 'waiting' | 'running' | 'ended' = 'waiting';
  /** The last chunk was a `finish`. Where a route merges streams, more can still follow one. */
  #mayBeComplete = false;

  /** `emit` also gets what is no known chunk, unchanged, so that the chat warns of it as over AG-UI. */
  constructor(
    private readonly source: ResponseSource,
    private readonly emit: (event: unknown) => void,
  ) {
    this.#response = new ResponseState(source, emit);
    this.#text = new TextTranslator(this.#response, 'text');
    this.#reasoning = new TextTranslator(this.#response, 'reasoning');
    this.#tools = new ToolTranslator(this.#response);
    this.#activities = new ActivityTranslator(this.#response);
  }

  push(chunk: unknown): void {
    if (this.#phase === 'ended') return;
    if (!isObject(chunk) || typeof chunk.type !== 'string') return this.emit(chunk);
    if (chunk.type === 'RUN_STARTED' || chunk.type === 'RUN_ERROR') {
      throw new ChatError('wrong-protocol', 'The agent answers in AG-UI. Remove protocol="ai-sdk".');
    }
    if (this.#isEarlierReply(chunk)) {
      this.#phase = 'ended';
      return;
    }
    this.#start();
    this.#mayBeComplete = chunk.type === 'finish';
    this.#translate(chunk as Chunk);
  }

  /** The server has marked the end of the stream with `[DONE]`. */
  done(): void {
    this.#start();
    const interrupts = this.#tools.interrupts();
    this.#finish(interrupts.length > 0 ? { type: 'interrupt', interrupts } : { type: 'success' });
  }

  /** The connection has closed. Unless the response was complete, the run is left without an ending. */
  close(): void {
    if (this.#mayBeComplete) this.done();
  }

  /** If the last request never reached the route, what it offers to resume is its answer to the one before. */
  #isEarlierReply({ type, messageId }: JsonObject): boolean {
    if (!this.source.isReplay || type !== 'start' || this.#phase !== 'waiting') return false;
    const { history, continued } = this.#response;
    const earlier = history.slice(0, history.length - continued.length);
    return earlier.flatMap(originsOf).some((origin) => origin.messageId === messageId);
  }

  #start(): void {
    if (this.#phase !== 'waiting') return;
    const { threadId, runId, resume = [], isReplay } = this.source;
    this.#phase = 'running';
    // A replay is read apart from the thread. The user's last message tells where it belongs, and the calls
    // that it continues are there for the results that it may open with.
    const { history, continued } = this.#response;
    const input = isReplay ? { messages: history.slice(-continued.length - 1) } : undefined;
    this.emit(defined({ type: 'RUN_STARTED', threadId, runId, input }));
    this.#tools.recordAnswers(resume);
  }

  #finish(outcome: AgentEvent): void {
    if (this.#phase === 'ended') return;
    const { threadId, runId } = this.source;
    // Text that is left open is how the chat knows that it was cut off.
    if (outcome.type !== 'cancelled') this.#closeText();
    this.#phase = 'ended';
    this.emit({ type: 'RUN_FINISHED', threadId, runId, outcome });
  }

  #translate(chunk: Chunk): unknown {
    switch (chunk.type) {
      case 'text-start':
        return this.#text.start(chunk);
      case 'text-delta':
        return this.#text.delta(chunk);
      case 'text-end':
        this.#text.end(chunk);
        return this.#activities.citations(chunk);
      case 'reasoning-start':
        return this.#reasoning.start(chunk);
      case 'reasoning-delta':
        return this.#reasoning.delta(chunk);
      case 'reasoning-end':
        return this.#reasoning.end(chunk);
      case 'tool-input-start':
        return this.#tools.start(chunk);
      case 'tool-input-delta':
        return this.#tools.delta(chunk);
      case 'tool-input-available':
        return this.#tools.input(chunk);
      case 'tool-input-error':
        return this.#tools.inputError(chunk);
      case 'tool-approval-request':
        return this.#tools.approvalRequest(chunk);
      case 'tool-approval-response':
        return this.#tools.approvalResponse(chunk);
      case 'tool-output-available':
        return this.#tools.output(chunk);
      case 'tool-output-error':
        return this.#tools.outputError(chunk);
      case 'tool-output-denied':
        return this.#tools.outputDenied(chunk);
      case 'file':
        return this.#activities.file(chunk);
      case 'source-url':
      case 'source-document':
        return this.#activities.source(chunk);
      case 'custom':
      case 'reasoning-file':
        return this.#activities.opaque(chunk);
      case 'steering-message':
        return this.#steeringMessage(chunk);
      case 'start':
        this.#response.messageId = nonEmpty(chunk.messageId) ?? this.#response.messageId;
        return this.#activities.messageMetadata(chunk);
      case 'message-metadata':
      case 'finish':
        return this.#activities.messageMetadata(chunk);
      case 'start-step':
        return this.#response.startStep();
      case 'finish-step':
        return undefined;
      case 'reset-step':
        return this.#resetStep();
      case 'abort':
        return this.#finish({ type: 'cancelled' });
      case 'error':
        this.#phase = 'ended';
        return this.emit({ type: 'RUN_ERROR', message: toText(chunk.errorText) });
      default:
        return chunk.type.startsWith('data-') ? this.#activities.data(chunk) : this.emit(chunk);
    }
  }

  #closeText(): void {
    this.#text.closeAll();
    this.#reasoning.closeAll();
  }

  #resetStep(): void {
    this.#closeText();
    const removed = this.#response.resetStep();
    this.#tools.forget(removed);
    this.#activities.forget(removed);
  }

  /** A message of the user that the server has put between two steps. */
  #steeringMessage(chunk: Chunk): void {
    const messageId = this.#response.nextId();
    const metadata = toMetadata(this.#response.origin(chunk));
    const parts: unknown[] = Array.isArray(chunk.parts) ? chunk.parts : [];
    const delta = parts.flatMap((part) => (isObject(part) && nonEmpty(part.text)) || []).join('\n');
    this.emit({ type: 'TEXT_MESSAGE_START', messageId, role: 'user', metadata });
    this.emit({ type: 'TEXT_MESSAGE_CONTENT', messageId, delta });
    this.emit({ type: 'TEXT_MESSAGE_END', messageId });
  }
}
