import type { RunHandler } from '../../core/interceptor.js';
import type { Stream, Transport } from '../../core/ports/transport.js';
import type { ChatStatus, HandlerContext } from '../../core/props.js';
import { loadRecovery } from '../../core/run/recovery.js';
import type { Conversation } from '../../headless/conversation.js';
import { appRequestOf } from '../app-requests.js';
import { conversationOf, type Chat } from './chat.js';
import type { ActEntry, Entry, EventEntry, RequestEntry, ResultEntry, VerdictEntry } from './format.js';
import { renewExpiry } from './event-entry.js';
import { performAct, targetOf } from './perform-act.js';
import { answerFromInput, entriesOfRuns, type StartRunEntry } from './plain-runs.js';
import { parseRecording } from './read-recording.js';
import { RecordedIds } from './recorded-ids.js';
import { ReplayTransport } from './replay-transport.js';
import { StandInTools } from './stand-in-tools.js';

/** How long a replay waits for what it expects, while the chat is working and while it is not. */
const BUSY_WAIT_MS = 10_000;
const IDLE_WAIT_MS = 500;

type ReplayEntry = Entry | StartRunEntry;

/**
 * Plays a recording in a chat, with no agent and no server. After the recording the chat uses its own agent again.
 *
 * ```ts
 * await new Replay(chat, await file.arrayBuffer()).play();
 * ```
 */
export class Replay {
  readonly #conversation: Conversation;
  readonly #entries: readonly ReplayEntry[];
  readonly #transport: ReplayTransport;
  readonly #standIns: StandInTools;
  readonly #ids = new RecordedIds();
  readonly #runsHandlers: boolean;
  readonly #hasHandlerResults: boolean;
  #position = 0;
  /** Whether the recorded chat could rejoin its runs. */
  #canRejoin = false;
  /** Present while a handler waits for its recorded result. A chat runs one handler at a time. */
  #heldHandler?: { context: HandlerContext; release(result: ResultEntry): void };

  /**
   * @param chat A `<copilot-chat>` element or a `Conversation`, with an empty thread.
   * @param recording A file that a `Recorder` saved, or anything else that `readRecording` reads.
   * @param options.runHandlers Runs the chat's own handlers. By default a browser tool gives its recorded result.
   * @throws A `SyntaxError` if the recording cannot be read.
   */
  constructor(
    chat: Chat,
    recording: string | Uint8Array | ArrayBuffer,
    options: { runHandlers?: boolean } = {},
  ) {
    const parsed = parseRecording(recording);
    this.#entries = 'entries' in parsed ? parsed.entries : entriesOfRuns(parsed.runs);
    this.#hasHandlerResults = 'entries' in parsed;
    this.#runsHandlers = options.runHandlers ?? false;
    this.#conversation = conversationOf(chat);
    this.#transport = new ReplayTransport(this.#entries.filter((entry) => entry.type === 'appRequest'));
    const verdicts = this.#entries.filter(
      (entry): entry is VerdictEntry => entry.type === 'invalidArguments' || entry.type === 'needsApproval',
    );
    this.#standIns = new StandInTools(this.#conversation, verdicts);
    this.#conversation.intercept({
      wrapTransport: (own) => this.#chooseTransport(own),
      wrapHandler: (context, next) => this.#holdHandler(context, next),
      skipsWaits: () => !this.done,
    });
  }

  /** Whether the whole recording has been played. */
  get done(): boolean {
    return this.#position >= this.#entries.length;
  }

  /** @internal The entry that the next `step` is about. */
  get next(): ReplayEntry | undefined {
    for (let index = this.#position; index < this.#entries.length; index++) {
      if (startsStep(this.#entries[index]!)) return this.#entries[index];
    }
    return undefined;
  }

  /** Plays all that is left. It rejects if the chat does not do what the recorded one did. */
  async play(): Promise<void> {
    while (!this.done) await this.step();
  }

  /** Plays the next act, event, handler's progress or result, failed request or attempt to rejoin, and lets the chat react to it. */
  async step(): Promise<void> {
    let hasStarted = false;
    while (!this.done) {
      const entry = this.#entries[this.#position]!;
      if (hasStarted && startsStep(entry)) return;
      if (startsStep(entry)) hasStarted = true;
      // Not every entry is awaited, because an act that followed at once must not let the chat react first.
      const pending = this.#play(entry);
      if (pending) await pending;
      this.#position += 1;
    }
    await nextTask();
  }

  #play(entry: ReplayEntry): Promise<void> | void {
    switch (entry.type) {
      case 'act':
        return entry.immediate ? this.#act(entry) : this.#actWhenReady(entry);
      case 'thread':
        return this.#openThread(entry.threadId);
      case 'startRun':
        return this.#startRun(entry);
      case 'request':
        return this.#acceptRequest(entry);
      case 'rejoin':
        return this.#acceptRejoin();
      case 'event':
        return this.#sendEvent(entry);
      case 'end':
        this.#transport.end(entry.failure);
        return nextTask();
      case 'tools':
        return this.#standIns.update(entry.tools);
      case 'handler':
        return this.#waitFor('start a handler', () => this.#heldHandler?.context.signal.aborted === false);
      case 'progress':
        return this.#heldHandler?.context.progress(entry.value);
      case 'result':
        return this.#releaseHandler(entry);
      case 'status':
        return this.#waitForStatus(entry.status);
    }
  }

  async #actWhenReady(act: ActEntry): Promise<void> {
    // The chat reads a call's arguments a moment after their event.
    await nextTask();
    await this.#waitFor(
      `show what "${act.name}" is for`,
      () => targetOf(this.#conversation, act) !== undefined,
    );
    this.#act(act);
  }

  #act(act: ActEntry): void {
    const target = targetOf(this.#conversation, act);
    if (!target) throw this.#divergence(`show what "${act.name}" is for`);
    if (act.messageIds) this.#ids.learnMessages(act.messageIds, this.#conversation.messages);
    performAct(this.#conversation, target, this.#ids.translate(act));
  }

  #openThread(recordedId: string): void {
    // Leaving a thread ends its run. If the person comes back, the recording holds that run's result as history.
    this.#canRejoin = false;
    const conversation = this.#conversation;
    const visitedId = this.#ids.threads.get(recordedId);
    if (visitedId) conversation.openThread(visitedId);
    else if (this.#position > 0) conversation.newThread();
    this.#ids.threads.set(recordedId, conversation.threadId);
    // The chat asks whether it can rejoin while it prepares a request, before that request's entry is played.
    const nextRequest = this.#entries.slice(this.#position).find((entry) => entry.type === 'request');
    this.#canRejoin = nextRequest?.canRejoin === true;
  }

  /** An answer or a handler's result makes the chat ask for the next run by itself. Otherwise it is told to. */
  async #startRun({ input }: StartRunEntry): Promise<void> {
    const hasAsked = (): boolean => this.#transport.hasWaitingRequest;
    await this.#waitFor('finish the last run', () => hasAsked() || !this.#isBusy);
    answerFromInput(this.#conversation, input);
    await nextTask();
    await this.#waitFor('finish the last run', () => hasAsked() || !this.#isBusy);
    if (!hasAsked()) void this.#conversation.run();
    await this.#waitFor('ask for a run', hasAsked);
    this.#transport.accept();
  }

  async #acceptRequest(request: RequestEntry): Promise<void> {
    // A step that breaks the connection must show its whole effect, and not wait for code to load.
    if (request.canRejoin) await loadRecovery();
    await this.#waitFor('ask for a run', () => this.#transport.hasWaitingRequest);
    this.#canRejoin = request.canRejoin === true;
    this.#ids.learn(request, this.#transport.accept());
  }

  async #acceptRejoin(): Promise<void> {
    await this.#waitFor('rejoin its run', () => this.#transport.hasWaitingRequest);
    this.#transport.accept();
  }

  #sendEvent({ event, receivedAt }: EventEntry): void {
    const copy = this.#ids.translate(event);
    if (receivedAt) renewExpiry(copy, receivedAt);
    this.#transport.send(copy);
  }

  #chooseTransport(own: Transport): Transport {
    const replayed = this.#transport;
    const run: Stream = (input, options) => {
      const hasRunsLeft = this.#entries.findLastIndex(isRequest) >= this.#position;
      // An MCP app may be drawn, and ask for its page, after the last entry.
      const transport = hasRunsLeft || appRequestOf(input) ? replayed : own;
      return transport.run(input, options);
    };
    if (this.done) return { ...own, run };
    return { run, rejoin: this.#canRejoin ? replayed.rejoin : undefined };
  }

  async #holdHandler(context: HandlerContext, next: RunHandler): Promise<unknown> {
    if (this.done || !this.#hasHandlerResults) return next(context);
    const recorded = await new Promise<ResultEntry>((release) => {
      this.#heldHandler = { context, release };
    });
    if (this.#runsHandlers && !this.#standIns.has(recorded.tool)) return next(context);
    if (recorded.error !== undefined) throw new Error(recorded.error);
    return recorded.result;
  }

  async #releaseHandler(result: ResultEntry): Promise<void> {
    this.#heldHandler?.release(result);
    this.#heldHandler = undefined;
    await nextTask();
  }

  async #waitForStatus(status: ChatStatus | undefined): Promise<void> {
    if (status) await this.#waitFor(`become ${status}`, () => this.#conversation.status === status);
    else await this.#waitFor('finish the last run', () => !this.#isBusy);
  }

  get #isBusy(): boolean {
    return this.#conversation.status === 'running' || this.#conversation.status === 'connecting';
  }

  async #waitFor(expectation: string, isMet: () => boolean): Promise<void> {
    const start = Date.now();
    while (!isMet()) {
      const limit = this.#isBusy ? BUSY_WAIT_MS : IDLE_WAIT_MS;
      if (Date.now() - start > limit) throw this.#divergence(expectation);
      await nextTask();
    }
  }

  #divergence(expectation: string): Error {
    const { status } = this.#conversation;
    return new Error(
      `The replay stopped at entry ${this.#position + 1} of the recording: the chat is ${status}, and did not ` +
        `${expectation}. Are its tools and options those of the recorded chat?`,
    );
  }
}

/** The other entries only prepare a step, or wait for the chat to react to one. */
function startsStep(entry: ReplayEntry): boolean {
  if (entry.type === 'act') return !entry.immediate;
  if (entry.type === 'end') return entry.failure !== undefined;
  return ['event', 'progress', 'result', 'startRun', 'rejoin'].includes(entry.type);
}

function isRequest({ type }: ReplayEntry): boolean {
  return type === 'request' || type === 'startRun';
}

function nextTask(): Promise<void> {
  return new Promise((resolve) => setTimeout(resolve));
}
