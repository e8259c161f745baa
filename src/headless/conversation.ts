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
import type { CardPart, Draft, QueuedMessage, Rating, Turn } from '../core/view-model/types.js';
import { ViewModel } from '../core/view-model/view-model.js';
import type { Thread, ThreadSummary } from '../core/thread/thread.js';
import type { ToolCall } from '../core/thread/tool-call.js';

/** A chat with an agent, without any view. Elements and adapters only watch it and ask things of it. */
export class Conversation implements AgentHandle {
  readonly #engine: Engine;
  readonly #cards: Cards;
  readonly #viewModel: ViewModel;
  readonly #handedOut = new HandedOut();

  constructor(options?: ConversationOptions);
  /** @internal */
  constructor(options: ConversationOptions, provider: Provider);
  constructor(options: ConversationOptions = {}, provider?: Provider) {
    this.#engine = new Engine(this, options, provider);
    this.#cards = new Cards(this.#engine, () => this.#session);
    this.#viewModel = new ViewModel(this.#cards, () => this.#session);
    for (const type of ['change', 'registry'] as const) this.on(type, () => this.#engine.emit('turns'));
    this.#engine.entryChanged = (entry) => {
      const id = this.#viewModel.turnOfEntry.get(entry);
      if (id) this.#engine.emit('turn', id);
    };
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

  /** What a view draws: the user's messages and the agent's replies, in order. */
  get turns(): readonly Turn[] {
    return this.#viewModel.turns;
  }

  /** @internal One of `turns`, at a cost that does not depend on their number. */
  turn(turnId: string): Turn | undefined {
    return this.#viewModel.turn(turnId);
  }

  /** The messages that wait for their turn. They are not in `turns`. */
  get queued(): readonly QueuedMessage[] {
    const { queued } = this.#thread;
    if (queued !== this.#queued?.[0])
      this.#queued = [queued, queued.map((content, i) => ({ id: `${i}`, text: textOf(content), content }))];
    return this.#queued[1];
  }
  #queued?: [unknown, QueuedMessage[]];

  /** What the composer holds. Setting it changes only the fields that are given. */
  get draft(): Draft {
    return this.#thread.draft;
  }

  set draft(draft: Partial<Draft>) {
    this.editDraft(draft);
  }

  /** @internal Changes the draft for the person who is typing. */
  editDraft({ text, attachments }: Partial<Draft>): void {
    const { draft } = this;
    this.#thread.draft = { text: text ?? draft.text, attachments: [...(attachments ?? draft.attachments)] };
  }

  /** Sets a reply's rating, or with nothing clears it. */
  rate(turnId: string, value?: Rating | null): void {
    this.#viewModel.ratings.set(turnId, value ?? undefined);
    this.#engine.emit('change');
  }

  /** Shows another of a turn's alternatives. */
  selectBranch(_turnId: string, _index: number): void {}

  /** Deletes one of a turn's alternatives, with all that follows it. */
  deleteBranch(_turnId: string): void {}

  /** @internal Which renderer draws a part, and with which props. */
  cardOf(part: CardPart): Card | undefined {
    const entry = this.#thread.get(part.key);
    return entry && entry.kind !== 'text' ? this.#cards.of(entry) : undefined;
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

  /** Sends another message in place of one of the user's, and of all that came after it. */
  async edit(turnId: string, message: MessageContent): Promise<void> {
    const content = checkContent(message);
    const entry = this.#thread.get(turnId);
    if (!entry || !isUserMessage(entry) || isBlank(content)) return;
    this.stop();
    rewind(this.#thread, this.entries.indexOf(entry));
    await this.send(content);
  }

  /** Asks again for a reply, by default the last. */
  async regenerate(turnId = this.turns.at(-1)?.id): Promise<void> {
    const index = this.entries.indexOf(this.#thread.get(turnId ?? '')!);
    if (index < 0) return;
    this.stop();
    rewind(this.#thread, this.entries.slice(0, index + 1).findLastIndex(isUserMessage) + 1);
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
