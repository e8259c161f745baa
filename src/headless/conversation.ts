import type { Card } from '../core/cards.js';
import * as commands from '../core/commands.js';
import type { SuggestedMessage } from '../core/composer/types.js';
import { Engine, type SharedSetup } from '../core/engine.js';
import type { ConversationEvents } from '../core/events.js';
import type { Interceptor } from '../core/interceptor.js';
import type { ConversationOptions } from '../core/options.js';
import type { Ports } from '../core/ports/ports.js';
import type { ListOptions, ThreadPage, ThreadSummary } from '../core/ports/thread-store.js';
import { DEFAULT_AGENT } from '../core/ports/transport.js';
import type { AgentHandle, ChatStatus, ConnectionStatus, MessageContent, RunOptions } from '../core/props.js';
import type { Registry } from '../core/registry/registry.js';
import type { Scope } from '../core/registry/scope.js';
import type { Preparation } from '../core/run/request-gate.js';
import type { UiAction } from '../core/run/request-queue.js';
import { sideRun } from '../core/run/side-run.js';
import type { UnknownArgs } from '../core/schema/types.js';
import type { ExpectedHistory } from '../core/threads/thread-manager.js';
import type { Thread } from '../core/threads/thread.js';
import type { ToolCall } from '../core/tool-calls/tool-call.js';
import type { Entry } from '../core/transcript/entries.js';
import type { FileRules, Upload } from '../core/uploads/types.js';
import type { CardEntry } from '../core/view-model/card-cache.js';
import type { CardPart, Draft, QueuedMessage, Rating, Turn } from '../core/view-model/types.js';
import type { TurnPlace } from '../core/view-model/view-model.js';
import type { ErrorCode, Problem } from '../protocol/problems.js';
import type { Message, RunStep, RuntimeInfo } from '../protocol/types.js';
import { toPlain } from '../util/json.js';
import { defaultPorts } from './default-ports.js';
import { HandedOut } from './handed-out.js';

/** A chat with an agent, without any view. Elements and adapters only watch it and ask things of it. */
export class Conversation implements AgentHandle {
  readonly #engine: Engine;
  readonly #handedOut = new HandedOut();

  constructor(options?: ConversationOptions);
  /** @internal */
  constructor(options: ConversationOptions, provider: SharedSetup | undefined, ports?: Ports);
  constructor(options: ConversationOptions = {}, provider?: SharedSetup, ports = defaultPorts) {
    this.#engine = new Engine(this, ports, options, provider);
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
   * Restores the thread and keeps the conversation connected. Call the returned function to release it.
   * It disconnects on the next task, so moving the element does not interrupt a run.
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
    return this.#engine.threads.loop.status;
  }

  /** Whether a request has gone `silent`, or the chat is `reconnecting` to a run. `stop()` ends either. */
  get connection(): ConnectionStatus {
    return this.#engine.threads.loop.connection;
  }

  /** True from a Stop until something else is asked. `retry()` then asks again. */
  get stopped(): boolean {
    return this.#engine.threads.loop.stopped;
  }

  /** What a view draws: the user's messages and the agent's replies, in order. */
  get turns(): readonly Turn[] {
    return this.#engine.viewModel.turns;
  }

  /**
   * The selected branch as AG-UI messages. Setting it stops the current run and replaces the history.
   * Assigning an array that you read from here does nothing, so two-way bindings are safe.
   */
  get messages(): Message[] {
    return this.#handedOut.add(this.#thread.transcript.messages);
  }

  set messages(value: readonly Message[]) {
    if (!this.#handedOut.has(value)) commands.setMessages(this.#engine, value);
  }

  /** The state that is shared with the agent. */
  get state(): UnknownArgs {
    return this.#handedOut.add(this.#thread.state);
  }

  set state(value: UnknownArgs) {
    // An agent may make the state `null` or a number, which cannot be marked as handed out.
    if (value !== this.#thread.state && !this.#handedOut.has(value)) this.setState(value);
  }

  setState(state: UnknownArgs): void {
    this.#engine.interceptors.reportAct({ name: 'setState', args: [state] });
    this.#thread.setState(toPlain(state) ?? {});
  }

  /** What the composer holds. Setting it changes only the fields that are given. */
  get draft(): Draft {
    return this.#thread.draft.value;
  }

  set draft(draft: Partial<Draft>) {
    this.#thread.draft.assign(commands.checkDraft(draft));
  }

  /** The messages that wait for their turn. They are not in `turns`. */
  get queued(): readonly QueuedMessage[] {
    return this.#thread.draft.queued;
  }

  /** The attached files that are not ready. Each has its `progress`, or an `error`, and `retry` and `remove`. */
  get uploads(): readonly Upload[] {
    return this.#thread.files.uploads;
  }

  /** The steps that the latest run has named, oldest first. */
  get steps(): readonly RunStep[] {
    return this.#thread.run.steps;
  }

  /** The prompts to offer now, from the `suggestions` option. There are none unless the status is `idle`. */
  get suggestions(): readonly SuggestedMessage[] {
    return this.#engine.suggestions.value;
  }

  /** Why the last run failed, until the next begins. */
  get failure(): Problem | undefined {
    return this.#thread.run.failure;
  }

  /** True if results are waiting for `run()` to send them, as when the cap on follow-ups was reached. */
  get paused(): boolean {
    return this.#thread.run.followUpDue && this.status === 'idle';
  }

  /** Sends a message, or queues it while the chat is busy. It resolves when its turn stops running, or is dropped. */
  send(message: MessageContent): Promise<void> {
    return commands.send(this.#engine, message, true);
  }

  /**
   * Adds files to the draft. Each is in `uploads` until it is ready, and a message that is sent meanwhile waits for it.
   * It resolves when every file is ready, refused or removed, or has failed.
   */
  async attach(files: Iterable<File>): Promise<void> {
    await this.attachWith(files, {});
  }

  /** Runs the agent with no new message. */
  async run({ forwardedProps }: RunOptions = {}): Promise<void> {
    this.#engine.interceptors.reportAct({ name: 'run' });
    await commands.submit(this.#engine, { forwardedProps: toPlain(forwardedProps) });
  }

  /** @internal Runs the agent for something that a person did in generative UI. */
  async runAction(action: UiAction): Promise<void> {
    this.#engine.interceptors.reportAct({ name: 'runAction', args: [{ description: action.description }] });
    await commands.submit(this.#engine, toPlain(action));
  }

  stop(): void {
    this.#engine.interceptors.reportAct({ name: 'stop' });
    this.#engine.threads.loop.stop({ offersRetry: true });
  }

  /** Rejoins the run that failed, or else makes the request that failed or was stopped again. No handler runs twice. */
  retry(): void {
    this.#engine.interceptors.reportAct({ name: 'retry' });
    this.#engine.activate();
    this.#engine.threads.retry();
  }

  /** Sends another message in place of one of the user's. The old one is kept as an alternative. */
  edit(turnId: string, message: MessageContent): Promise<void> {
    return commands.edit(this.#engine, turnId, message);
  }

  /** Asks again for a reply, by default the last. The old one is kept as an alternative. */
  regenerate(turnId?: string): Promise<void> {
    return commands.regenerate(this.#engine, turnId);
  }

  /** Shows another of a turn's alternatives, counted from 0. */
  selectBranch(turnId: string, index: number): void {
    commands.selectBranch(this.#engine, turnId, index);
  }

  /** Deletes a turn that has alternatives, with all that follows it. */
  deleteBranch(turnId: string): void {
    commands.deleteBranch(this.#engine, turnId);
  }

  /** Sets a turn's rating, which is stored with the thread. `null` or `undefined` clears it. */
  rate(turnId: string, value?: Rating | null): void {
    commands.rate(this.#engine, turnId, value ?? undefined);
  }

  /** Switches thread. With no id, a thread whose id was given is left for a new one. */
  openThread(id: string | undefined): void {
    this.#engine.threads.open(id);
  }

  newThread(): void {
    this.#engine.threads.openNew();
  }

  /** The threads, newest first. With `query`, only those that match it. */
  listThreads({ query }: { query?: string } = {}): Promise<ThreadSummary[]> {
    return commands.listThreads(this.#engine, query);
  }

  renameThread(id: string, title: string): Promise<void> {
    return commands.renameThread(this.#engine, id, title);
  }

  async deleteThread(id: string): Promise<void> {
    await this.tryDeleteThread(id);
  }

  async clearThreads(): Promise<void> {
    await this.#engine.threads.clear();
    this.#engine.emit('threads');
  }

  /** @internal The conversation's own options, over its provider's. */
  get options(): ConversationOptions {
    return this.#engine.options;
  }

  /** @internal What generative UI registers for this conversation alone. A host's entry of the same name wins. */
  get builtins(): Registry {
    return this.#engine.builtins;
  }

  /** False once the store has failed this thread. */
  get saving(): boolean {
    return this.#engine.threads.saving;
  }

  /** Whether another device has deleted this thread. */
  get deleted(): boolean {
    return this.#engine.threads.deleted;
  }

  /** @internal `deleteThread`, which resolves to whether the store has deleted the thread. */
  async tryDeleteThread(id: string): Promise<boolean> {
    this.#engine.uploader.abort(String(id));
    const isDeleted = await this.#engine.threads.delete(String(id));
    this.#engine.emit('threads');
    return isDeleted;
  }

  /** @internal One page of `listThreads`. */
  listThreadPage(options: ListOptions): Promise<ThreadPage> {
    return this.#engine.threads.list(options);
  }

  /** @internal Disconnects at once, whoever has retained it. Retaining it again restores the thread. */
  disconnect(): void {
    this.#engine.threads.deactivate();
  }

  /** @internal Returns a function that reads `messages` of the thread that is open now, even after it was left. */
  messagesReader(): () => Message[] {
    const { transcript } = this.#thread;
    return () => this.#handedOut.add(transcript.messages);
  }

  /** @internal The entries of the selected path. Views use `turns`. */
  get entries(): readonly Entry[] {
    return this.#thread.transcript.entries;
  }

  /** @internal Uses a provider's registry and options, or with none gives them up. */
  inherit(provider: SharedSetup | undefined): void {
    this.#engine.setProvider(provider);
  }

  /** @internal Whether the open thread will have a history once it has been restored. */
  get expectedHistory(): ExpectedHistory {
    return this.#engine.threads.expectedHistory;
  }

  /** @internal One for each of `turns`, without the cost of building them. */
  get turnPlaces(): readonly TurnPlace[] {
    return this.#engine.viewModel.places;
  }

  /** @internal Goes up whenever any of `turns` may have changed. */
  get turnsGeneration(): number {
    return this.#engine.viewModel.generation;
  }

  /** @internal One of `turns`, at a cost that does not depend on their number. */
  turn(turnId: string): Turn | undefined {
    return this.#engine.viewModel.turn(turnId);
  }

  /** @internal What this conversation's agent can see of the registries. */
  get scope(): Scope {
    return this.#engine.scope;
  }

  /** @internal Which renderer draws a part, and with which props. */
  cardOf(part: CardPart): Card | undefined {
    return this.#engine.viewModel.cardOf(part);
  }

  /** @internal Like `cardOf`, for an entry, which need not be in this conversation. */
  card(entry: CardEntry): Card {
    return this.#engine.viewModel.cards.get(entry);
  }

  /** @internal The call with this id on the selected path. */
  call(toolCallId: string): ToolCall | undefined {
    return this.#thread.transcript.call(toolCallId);
  }

  /** @internal Attaches files under a view's rules. Resolves to whether all of them became ready. */
  attachWith(files: Iterable<File>, rules: FileRules): Promise<boolean> {
    return this.#engine.uploader.attach(this.#thread, files, rules);
  }

  /** @internal Sends a message that is not the composer's, so that no unfinished file goes with it. */
  sendAlone(message: MessageContent): Promise<void> {
    return commands.send(this.#engine, message, false);
  }

  /** @internal Changes the draft for the person who is typing. */
  editDraft(fields: Partial<Draft>): void {
    this.#thread.draft.edit(fields);
  }

  /** @internal Makes every request wait for `prepare`, which may give forwarded props. Returns a function that undoes it. */
  beforeRequest(prepare: Preparation): () => void {
    return this.#engine.gate.addPreparation(prepare);
  }

  /** @internal Lets `./testing` record or replay the conversation. Returns a function that undoes it. */
  intercept(interceptor: Interceptor): () => void {
    return this.#engine.interceptors.add(interceptor);
  }

  /** @internal What the runtime says about itself, if there is one and it answers. */
  async info(): Promise<RuntimeInfo | undefined> {
    const transport = this.#engine.transport();
    return transport.info?.().catch(() => undefined);
  }

  /** @internal Runs the agent on another thread, and resolves to the run's result. */
  sideRun(forwardedProps: object, signal: AbortSignal, threadId?: string): Promise<unknown> {
    return sideRun(this.#engine, forwardedProps, signal, threadId);
  }

  /** @internal Tells the `error` listeners. */
  report(code: ErrorCode, message: string, cause?: unknown): void {
    this.#engine.report(code, message, cause);
  }

  get #thread(): Thread {
    return this.#engine.threads.thread;
  }
}
