import type { Act } from '../../core/interceptor.js';
import type { Stream, Transport } from '../../core/ports/transport.js';
import type { CardPart } from '../../core/view-model/types.js';
import type { Conversation } from '../../headless/conversation.js';
import type { RunAgentInput } from '../../protocol/types.js';
import { toPlain } from '../../util/json.js';
import { appRequestOf } from '../app-requests.js';
import { cardsOf, conversationOf, ownerOfMethod, type Chat } from './chat.js';
import { writeEntries, type ActEntry, type Entry, type MessageIds } from './format.js';
import { StreamRecorder } from './stream-recorder.js';
import { ToolRecorder } from './tool-recorder.js';

/**
 * Records a whole conversation: what the person and the host do, what the agent sends, and what handlers return.
 * A `Replay` plays the saved file. The file holds no headers, cookies, context or `forwardedProps`.
 */
export class Recorder {
  readonly #conversation: Conversation;
  readonly #entries: Entry[] = [];
  readonly #knownMessageIds = new Set<string>();
  readonly #visitedThreads = new Set<string>();
  readonly #undos: (() => void)[];
  readonly #tools: ToolRecorder;
  readonly #streams = new StreamRecorder((entry) => this.#add(entry));
  /** The thread has history that came from storage or from a runtime, and that no entry holds yet. */
  #hasUnrecordedHistory = true;
  #connectedStreams = 0;
  #recordedInThisTick = false;
  #stopped = false;

  /** Starts recording. What the chat already holds is recorded as plain messages. */
  constructor(chat: Chat) {
    const conversation = conversationOf(chat);
    this.#conversation = conversation;
    this.#tools = new ToolRecorder(conversation, (entry) => this.#add(entry));
    this.#undos = [
      conversation.intercept({
        onAct: (act) => this.#recordAct(act),
        wrapTransport: (transport) => this.#wrapTransport(transport),
        wrapHandler: (context, next) => this.#tools.recordHandler(context, next),
      }),
      conversation.on('thread', (threadId) => this.#recordThread(threadId)),
      conversation.on('status', (status) => {
        if (status === 'connecting' && this.#knownMessageIds.size === 0) this.#hasUnrecordedHistory = true;
        if (status === 'idle' || status === 'waiting') this.#recordHistory();
      }),
      conversation.on('messages', () => this.#tools.recordVerdicts()),
    ];
    this.#recordThread(conversation.threadId);
    this.#recordHistory();
  }

  /** Returns the text of a JSON file with all that has happened so far. The recorder goes on. */
  save(): string {
    this.#recordHistory();
    return writeEntries([...this.#entries, ...this.#statusEntries()]);
  }

  /** Stops recording. `save` still returns what was recorded. */
  stop(): void {
    this.#recordHistory();
    this.#entries.push(...this.#statusEntries());
    this.#stopped = true;
    for (const undo of this.#undos) undo();
  }

  #add(entry: Entry): void {
    if (this.#stopped) return;
    this.#entries.push(toPlain(entry));
    if (this.#recordedInThisTick) return;
    this.#recordedInThisTick = true;
    queueMicrotask(() => {
      this.#recordedInThisTick = false;
    });
  }

  #recordAct({ name, args = [], turnId, partKey, ofApproval }: Act): void {
    this.#recordHistory();
    const { turns } = this.#conversation;
    // JSON would turn a missing last argument into `null`.
    const givenArgs = args.slice(0, args.findLastIndex((value) => value !== undefined) + 1);
    const entry: ActEntry = { type: 'act', name, args: givenArgs, ofApproval };
    if (turnId !== undefined) entry.turn = turns.findIndex((turn) => turn.id === turnId);
    if (partKey !== undefined) {
      const isTarget = (card: CardPart): boolean => card.key === partKey && !!ownerOfMethod(card, entry);
      entry.turn = turns.findLastIndex((turn) => cardsOf(turn).some(isTarget));
      entry.card = cardsOf(turns[entry.turn]).findIndex(isTarget);
    }
    // The chat ignores an act on a turn or a question that is gone.
    if (entry.turn === -1) return;
    if (name === 'setMessages') entry.messageIds = this.#newIdsOf(this.#conversation.messages);
    if (this.#recordedInThisTick) entry.immediate = true;
    else this.#entries.push(...this.#statusEntries());
    this.#add(entry);
  }

  /** A replay waits for a chat that was at rest. What a working chat was doing has entries of its own. */
  #statusEntries(): Entry[] {
    const { status } = this.#conversation;
    const isAtRest = status === 'idle' || status === 'waiting';
    return isAtRest && !this.#stopped ? [{ type: 'status', status }] : [];
  }

  #recordThread(threadId: string): void {
    this.#add({ type: 'thread', threadId });
    this.#streams.forgetRun();
    this.#hasUnrecordedHistory = !this.#visitedThreads.has(threadId);
    this.#visitedThreads.add(threadId);
  }

  get #isLoading(): boolean {
    return this.#conversation.status === 'connecting' || this.#connectedStreams > 0;
  }

  /** A replay has neither the storage nor the runtime, so it is given the messages that they gave. */
  #recordHistory(): boolean {
    if (!this.#hasUnrecordedHistory || this.#isLoading) return false;
    this.#hasUnrecordedHistory = false;
    const { messages, state } = this.#conversation;
    if (Object.keys(state).length > 0) this.#add({ type: 'act', name: 'setState', args: [state] });
    if (messages.length === 0) return false;
    this.#tools.recordList();
    this.#add({ type: 'act', name: 'setMessages', args: [messages] });
    return true;
  }

  #wrapTransport(transport: Transport): Transport {
    const { run, connect, rejoin } = transport;
    const canRejoin = !!(connect ?? rejoin);
    return {
      ...transport,
      run: (input, options) => {
        const appRequest = appRequestOf(input);
        if (appRequest) return this.#streams.recordingAppRequest(run, appRequest)(input, options);
        this.#recordRequest(input, canRejoin);
        return this.#streams.recordingRun(run)(input, options);
      },
      connect: connect && this.#recordingRejoinOrHistory(connect),
      rejoin: rejoin && this.#recordingRejoinOrHistory(rejoin),
    };
  }

  #recordRequest(input: RunAgentInput, canRejoin: boolean): void {
    // A message that was sent while the thread was loading is already part of the history.
    if (this.#recordHistory()) this.#add({ type: 'act', name: 'run', args: [] });
    const messageIds = this.#newIdsOf(input.messages);
    const { threadId, runId } = input;
    this.#add({ type: 'request', threadId, runId, messageIds, canRejoin });
    this.#tools.recordList(input);
  }

  #newIdsOf(messages: readonly { id: string }[]): MessageIds {
    const newIds: MessageIds = {};
    messages.forEach(({ id }, index) => {
      if (!this.#knownMessageIds.has(id)) newIds[index] = id;
      this.#knownMessageIds.add(id);
    });
    return newIds;
  }

  /** A stream that rejoins a recorded run is recorded too. Any other brings history. */
  #recordingRejoinOrHistory(connect: Stream): Stream {
    return async (input, options) => {
      const isRejoin = this.#streams.isRejoin(input) && this.#conversation.status !== 'connecting';
      if (isRejoin) return this.#streams.recordingRejoin(connect)(input, options);

      this.#connectedStreams += 1;
      try {
        await connect(input, options);
      } finally {
        this.#connectedStreams -= 1;
        this.#hasUnrecordedHistory = true;
      }
    };
  }
}
