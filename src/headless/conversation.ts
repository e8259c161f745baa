import { share, toPlain } from '../util/json.js';
import type { ErrorCode, Problem } from '../protocol/problems.js';
import type { Message, RuntimeInfo } from '../protocol/types.js';
import { DEFAULT_AGENT } from '../transports/transport.js';
import { type Card, type CardEntry, Cards } from '../core/cards.js';
import { checkContent, isBlank, isTooLarge } from '../core/content.js';
import { Engine } from '../core/engine.js';
import type { ConversationEvents } from '../core/events.js';
import { HandedOut } from './handed-out.js';
import type { ConversationOptions } from '../core/options.js';
import type { AgentHandle, ChatStatus, MessageContent, RunOptions } from '../core/props.js';
import type { Provider } from './provider.js';
import type { Registry } from '../core/registry/registry.js';
import type { Session } from '../core/run/session.js';
import { sideRun } from '../core/run/side-run.js';
import type { UnknownArgs } from '../core/schema/types.js';
import { readMessages } from '../core/stream/read-messages.js';
import { type Activity, type Entry, isUserMessage, textOf, toParts } from '../core/thread/entries.js';
import { replaceAll } from '../core/thread/merge.js';
import { rewind } from '../core/thread/rewind.js';
import type { Draft, Thread, ThreadSummary } from '../core/thread/thread.js';
import type { ToolCall } from '../core/thread/tool-call.js';

/** A chat with an agent, without any view. Elements and adapters only watch it and ask things of it. */
export class Conversation implements AgentHandle {
  readonly #engine: Engine;
  readonly #cards: Cards;
  readonly #handedOut = new HandedOut();

  constructor(options?: ConversationOptions);
  /** @internal */
  constructor(options: ConversationOptions, provider: Provider);
  constructor(options: ConversationOptions = {}, provider?: Provider) {
    this.#engine = new Engine(this, options, provider);
    this.#cards = new Cards(this.#engine, () => this.#session);
  }

  /** Where hosts register. Under a provider it is a view of the provider's registry. */
  get registry(): Registry {
    return this.#engine.registry;
  }

  /** Calls `listener` for each event of a type, until the returned function is called. */
  on<Type extends keyof ConversationEvents>(
    type: Type,
    listener: (detail: ConversationEvents[Type]) => void,
  ): () => void {
    return this.#engine.on(type, listener);
  }

  /** Replaces the options. They apply from the next request. */
  configure(options: ConversationOptions): void {
    this.#engine.configure(options);
  }

  /**
   * Keeps the conversation going until the returned function is called. The first hold restores the thread.
   * A task after the last is let go, handlers abort and the stream is dropped, so a quick move loses nothing.
   */
  retain(): () => void {
    return this.#engine.retain();
  }

  get agentId(): string {
    return this.#engine.options.agentId || DEFAULT_AGENT;
  }

  get threadId(): string {
    return this.#thread.id;
  }

  get status(): ChatStatus {
    return this.#session.status;
  }

  /** All that is shown, what is no longer sent included. Setting it stops the run and replaces the history. */
  get messages(): Message[] {
    return this.#handedOut.note(this.#thread.messages);
  }

  set messages(value: readonly Message[]) {
    if (this.#handedOut.has(value)) return;
    if (!Array.isArray(value)) throw new TypeError('messages must be an array of AG-UI messages.');
    const messages = readMessages(toPlain(value), (reason) => {
      throw new TypeError(reason);
    });
    this.stop();
    replaceAll(this.#thread, messages);
    this.#session.review();
  }

  /** The state that is shared with the agent. */
  get state(): UnknownArgs {
    return this.#handedOut.note(this.#thread.state);
  }

  set state(value: UnknownArgs) {
    if (!this.#handedOut.has(value)) this.setState(value);
  }

  setState(state: UnknownArgs): void {
    this.#thread.state = share(this.#thread.state, toPlain(state) ?? {});
  }

  /** Why the last run failed, until the next begins. */
  get failure(): Problem | undefined {
    return this.#thread.progress.failure;
  }

  /** Whether the agent has answers to hear that wait for `run()`, as at the cap on follow-ups. */
  get paused(): boolean {
    return this.#thread.progress.followUpDue && this.status === 'idle';
  }

  /** Sends a message, or queues it while the chat is busy. It resolves when its turn stops running, or is dropped. */
  async send(message: MessageContent): Promise<void> {
    const content = checkContent(message);
    const oversized = toParts(content).find(isTooLarge);
    if (oversized) {
      this.#engine.giveBack([toParts(content).filter((part) => !isTooLarge(part))]);
      this.report(
        'attachment-refused',
        `${oversized.metadata?.filename ?? 'An attachment'} is larger than 20 MiB.`,
      );
    } else if (!isBlank(content)) {
      await this.#enqueue({ content });
    }
  }

  /** Runs the agent with no new message. */
  async run({ forwardedProps }: RunOptions = {}): Promise<void> {
    await this.#enqueue({ forwardedProps: toPlain(forwardedProps) });
  }

  stop(): void {
    this.#session.stop();
  }

  /** Makes the request that failed again. No handler runs twice. */
  retry(): void {
    this.#engine.activate();
    this.#session.retry();
  }

  /** Switches thread. With no id, a thread whose id was given is left for a new one. */
  openThread(id: string | undefined): void {
    this.#engine.threads.open(id);
  }

  newThread(): void {
    this.#engine.threads.openNew();
  }

  /** This browser's threads, newest first. */
  listThreads(): Promise<ThreadSummary[]> {
    return this.#engine.threads.list();
  }

  async deleteThread(id: string): Promise<void> {
    await this.#engine.threads.delete(String(id));
    this.#engine.emit('threads');
  }

  async clearThreads(): Promise<void> {
    await this.#engine.threads.delete();
    this.#engine.emit('threads');
  }

  /** @internal The options in force: its own, over its provider's. */
  get options(): ConversationOptions {
    return this.#engine.options;
  }

  /** @internal What generative UI registers for this conversation alone. A host's entry of the same name wins. */
  get builtins(): Registry {
    return this.#engine.builtins;
  }

  /** @internal Takes a provider's registry and options, or with none gives them up. */
  inherit(provider: Provider | undefined): void {
    this.#engine.inherit(provider);
  }

  /** @internal The rows of the transcript. The array may be changed in place; `change` tells when. */
  get entries(): readonly Entry[] {
    return this.#thread.entries;
  }

  /** @internal The messages that wait for their turn. */
  get queued(): readonly MessageContent[] {
    return this.#thread.queued;
  }

  /** @internal What is in the composer. It belongs to the thread, and queued messages come back into it. */
  get draft(): Draft {
    return this.#thread.draft;
  }

  /** @internal */
  set draft(draft: Draft) {
    this.#thread.draft = draft;
  }

  /** @internal False once `persist` has failed. */
  get saving(): boolean {
    return this.#engine.threads.saving;
  }

  /** @internal What to draw for an entry. Ask again when the entry notifies, and on `registry`. */
  card(entry: CardEntry): Card {
    return this.#cards.of(entry);
  }

  /** @internal */
  call(toolCallId: string): ToolCall | undefined {
    return this.#thread.call(toolCallId);
  }

  /** @internal */
  activity(messageId: string): Activity | undefined {
    return this.#thread.partsOf(messageId).find((entry) => entry.kind === 'activity');
  }

  /** @internal Replaces a user's message, and all that came after it, by a message with this text. */
  async edit(entry: Entry, text: string): Promise<void> {
    if (!isUserMessage(entry) || !this.entries.includes(entry)) return;
    const media = toParts(entry.content).filter((part) => part.type !== 'text');
    const content = media.length ? [...(text ? toParts(text) : []), ...media] : textOf(text);
    if (isBlank(content)) return;
    this.stop();
    rewind(this.#thread, this.entries.indexOf(entry));
    await this.send(content);
  }

  /** @internal Removes the reply that an entry is part of, and all that came after it, and asks again. */
  async regenerate(entry: Entry): Promise<void> {
    const index = this.entries.indexOf(entry);
    if (index < 0) return;
    this.stop();
    rewind(this.#thread, this.entries.slice(0, index).findLastIndex(isUserMessage) + 1);
    await this.run();
  }

  /** @internal Has every request wait for `prepare`, until the returned function is called. It may give forwarded props. */
  beforeRequest(prepare: () => unknown): () => void {
    this.#engine.preparations.add(prepare);
    return () => void this.#engine.preparations.delete(prepare);
  }

  /** @internal What the runtime says of itself, if there is one and it answers. */
  async info(): Promise<RuntimeInfo | undefined> {
    return this.#engine
      .transport()
      .info?.()
      .catch(() => undefined);
  }

  /** @internal */
  sideRun(forwardedProps: object, signal: AbortSignal): Promise<unknown> {
    return sideRun(this.#engine, forwardedProps, signal);
  }

  /** @internal Tells the `error` listeners. */
  report(code: ErrorCode, message: string, cause?: unknown): void {
    this.#engine.report(code, message, cause);
  }

  /** @internal The same as `on('change', listener)`. */
  subscribe(listener: () => void): () => void {
    return this.on('change', listener);
  }

  get #session(): Session {
    return this.#engine.threads.session;
  }

  get #thread(): Thread {
    return this.#session.thread;
  }

  #enqueue(turn: RunOptions & { content?: MessageContent }): Promise<void> {
    this.#engine.activate();
    return new Promise((done) => this.#session.enqueue({ ...turn, done }));
  }
}
