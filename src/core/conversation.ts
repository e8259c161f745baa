import { share, toPlain } from '../protocol/json.js';
import type { ErrorCode, Problem } from '../protocol/problems.js';
import type { Message, RuntimeInfo } from '../protocol/types.js';
import { transportSelector } from '../transports/select.js';
import { DEFAULT_AGENT } from '../transports/transport.js';
import { type Card, type CardEntry, Cards } from './cards.js';
import { checkContent, isBlank, isTooLarge, withReturned } from './content.js';
import { type ConversationEvents, Emitter } from './events.js';
import { type ConversationOptions, inheritOptions } from './options.js';
import type { AgentHandle, ChatStatus, MessageContent, RunOptions } from './props.js';
import type { Provider } from './provider.js';
import { Registry } from './registry/registry.js';
import { Scope } from './registry/scope.js';
import type { Host } from './run/host.js';
import { sideRun } from './run/side-run.js';
import type { UnknownArgs } from './schema/types.js';
import { readMessages } from './stream/read-messages.js';
import { type Activity, type Entry, isUserMessage, textOf, toParts } from './thread/entries.js';
import { replaceAll } from './thread/merge.js';
import { rewind } from './thread/rewind.js';
import type { Draft, Thread, ThreadChange, ThreadSummary } from './thread/thread.js';
import type { ToolCall } from './thread/tool-call.js';
import { Threads } from './threads.js';

/** A chat with an agent, without any view. Elements and adapters only watch it and ask things of it. */
export class Conversation extends Emitter<ConversationEvents> implements AgentHandle {
  /** Where hosts register. Under a provider it is a view of the provider's registry. */
  readonly registry = new Registry();
  /** @internal What generative UI registers for this conversation alone. A host's entry of the same name wins. */
  readonly builtins = new Registry();

  #own: ConversationOptions;
  #provider?: Provider;
  readonly #host: Host;
  readonly #threads: Threads;
  readonly #cards: Cards;
  readonly #preparations = new Set<() => unknown>();
  #freed?: Promise<unknown>;
  /** The values of `messages` and `state` that hosts were given. Getting one back is an echo, not a change. */
  readonly #handedOut = new WeakSet<object>();
  #holders = 0;
  #unfollow: (() => void)[] = [];
  #status: ChatStatus = 'idle';
  readonly #due = new Set<'messages' | 'registry'>();

  constructor(options: ConversationOptions = {}, provider?: Provider) {
    super();
    this.#own = options;
    this.#provider = provider;
    this.registry.join(provider?.registry);
    const report = this.report.bind(this);
    this.#host = {
      agent: this,
      scope: new Scope([this.registry, this.builtins], () => this.agentId, report),
      options: () => this.options,
      transport: transportSelector(() => this.options),
      ready: async () => {
        await this.#freed;
        return Object.assign({}, ...(await Promise.all([...this.#preparations].map((prepare) => prepare()))));
      },
      holdUntil: (freed) => (this.#freed = Promise.all([this.#freed, freed]).then(() => {})),
      changed: () => this.#changed(),
      giveBack: (contents) => contents.length && (this.draft = withReturned(this.draft, contents)),
      event: (event) => this.emit('event', event),
      report,
      warn: (code, message) => this.emit('warning', { code, message }),
    };
    this.#threads = new Threads(this.#host, {
      change: (change) => this.#threadChanged(change),
      switched: () => this.#switched(),
    });
    this.#cards = new Cards(this.#host, () => this.#threads.session);
  }

  /** The options in force: its own, over its provider's. */
  get options(): ConversationOptions {
    return inheritOptions(this.#own, this.#provider?.options);
  }

  /** Replaces the options. They apply from the next request. */
  configure(options: ConversationOptions): void {
    const { agentId } = this;
    this.#own = options;
    this.#threads.sync();
    if (agentId !== this.agentId) this.#soon('registry');
  }

  /** @internal Takes a provider's registry and options, or with none gives them up. */
  inherit(provider: Provider | undefined): void {
    if (provider === this.#provider) return;
    this.#provider = provider;
    this.registry.join(provider?.registry);
    this.#follow();
    this.#threads.sync();
    this.#soon('registry');
  }

  /**
   * Keeps the conversation going until the returned function is called. The first hold restores the thread.
   * A task after the last is let go, handlers abort and the stream is dropped, so a quick move loses nothing.
   */
  retain(): () => void {
    let held = true;
    this.#holders++;
    void Promise.resolve().then(() => held && this.#activate());
    return () => {
      if (held) this.#holders--;
      held = false;
      setTimeout(() => {
        if (this.#holders) return;
        this.#threads.deactivate();
        this.#follow();
      });
    };
  }

  get agentId(): string {
    return this.#own.agentId || this.#provider?.options.agentId || DEFAULT_AGENT;
  }

  get threadId(): string {
    return this.#thread.id;
  }

  get status(): ChatStatus {
    return this.#threads.session.status;
  }

  /** All that is shown, what is no longer sent included. Setting it stops the run and replaces the history. */
  get messages(): Message[] {
    return this.#handOut(this.#thread.messages);
  }

  set messages(value: readonly Message[]) {
    if (this.#isEcho(value)) return;
    if (!Array.isArray(value)) throw new TypeError('messages must be an array of AG-UI messages.');
    const messages = readMessages(toPlain(value), (reason) => {
      throw new TypeError(reason);
    });
    this.stop();
    replaceAll(this.#thread, messages);
    this.#threads.session.review();
  }

  /** The state that is shared with the agent. */
  get state(): UnknownArgs {
    return this.#handOut(this.#thread.state);
  }

  set state(value: UnknownArgs) {
    if (!this.#isEcho(value)) this.setState(value);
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
      this.#host.giveBack([toParts(content).filter((part) => !isTooLarge(part))]);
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
    this.#threads.session.stop();
  }

  /** Makes the request that failed again. No handler runs twice. */
  retry(): void {
    this.#activate();
    this.#threads.session.retry();
  }

  /** Switches thread. With no id, a thread whose id was given is left for a new one. */
  openThread(id: string | undefined): void {
    this.#threads.open(id);
  }

  newThread(): void {
    this.#threads.openNew();
  }

  /** This browser's threads, newest first. */
  listThreads(): Promise<ThreadSummary[]> {
    return this.#threads.list();
  }

  async deleteThread(id: string): Promise<void> {
    await this.#threads.delete(String(id));
    this.emit('threads');
  }

  async clearThreads(): Promise<void> {
    await this.#threads.delete();
    this.emit('threads');
  }

  /** @internal The rows of the transcript. The array may be changed in place; `change` tells when. */
  get entries(): readonly Entry[] {
    return this.#thread.entries;
  }

  /** @internal The messages that wait for their turn. */
  get queued(): MessageContent[] {
    return this.#threads.session.queue.flatMap(({ content }) => (content ? [content] : []));
  }

  /** @internal What is in the composer. It belongs to the thread, and queued messages come back into it. */
  get draft(): Draft {
    return this.#thread.draft;
  }

  set draft(draft: Draft) {
    this.#thread.draft = draft;
  }

  /** @internal False once `persist` has failed. */
  get saving(): boolean {
    return this.#threads.saving;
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
    this.#preparations.add(prepare);
    return () => void this.#preparations.delete(prepare);
  }

  /** @internal What the runtime says of itself, if there is one and it answers. */
  async info(): Promise<RuntimeInfo | undefined> {
    return this.#host
      .transport()
      .info?.()
      .catch(() => undefined);
  }

  /** @internal */
  sideRun(forwardedProps: object, signal: AbortSignal): Promise<unknown> {
    return sideRun(this.#host, forwardedProps, signal);
  }

  /** @internal Tells the `error` listeners. */
  report(code: ErrorCode, message: string, cause?: unknown): void {
    this.emit('error', { code, message, ...(cause !== undefined && { cause }) });
  }

  /** @internal The same as `on('change', listener)`. */
  subscribe(listener: () => void): () => void {
    return this.on('change', listener);
  }

  get #thread(): Thread {
    return this.#threads.session.thread;
  }

  #enqueue(turn: RunOptions & { content?: MessageContent }): Promise<void> {
    this.#activate();
    return new Promise((done) => this.#threads.session.enqueue({ ...turn, done }));
  }

  #activate(): void {
    if (this.#threads.active) return;
    this.#threads.activate();
    this.#follow();
    this.#soon('registry');
  }

  /** A provider outlives its chats, so it is only listened to while this conversation is in use. */
  #follow(): void {
    for (const undo of this.#unfollow.splice(0)) undo();
    if (!this.#threads.active) return;
    const registered = (message: string | undefined): void => {
      if (message) this.#host.warn('duplicate-tool', message);
      this.#soon('registry');
    };
    const provider = this.#provider;
    this.#unfollow = [provider?.registry ?? this.registry, this.builtins].map((each) =>
      each.subscribe(registered),
    );
    if (provider) this.#unfollow.push(provider.subscribe(() => this.#threads.sync()));
  }

  /** Tells once of all that happens in this tick, so that undoing and registering again shows as no change. */
  #soon(type: 'messages' | 'registry'): void {
    if (this.#due.has(type)) return;
    this.#due.add(type);
    void Promise.resolve().then(() => {
      this.#due.delete(type);
      if (type === 'registry' && this.#threads.active) this.#threads.session.review();
      this.emit(type);
    });
  }

  #threadChanged(change: ThreadChange): void {
    if (change.type === 'state') this.emit('state', this.state);
    if (change.type === 'entries' || (change.type === 'entry' && isSettled(change.entry)))
      this.#soon('messages');
    if (change.type === 'entries' || 'entry' in change) this.emit('delta');
    if (!('entry' in change)) this.emit('change');
  }

  #switched(): void {
    this.#soon('messages');
    this.emit('thread', this.threadId);
    this.emit('state', this.state);
    this.emit('delta');
    this.emit('threads');
    this.#changed();
  }

  #changed(): void {
    const { status } = this;
    if (status !== this.#status) {
      this.emit('status', (this.#status = status));
      this.emit('threads');
    }
    this.emit('change');
  }

  #handOut<T>(value: T): T {
    if (value instanceof Object) this.#handedOut.add(value);
    return value;
  }

  #isEcho(value: unknown): boolean {
    const { __v_raw: raw = value } = Object(value) as { __v_raw?: unknown }; // How Vue's proxies give their target.
    return this.#handedOut.has(raw as object);
  }
}

const isSettled = (entry: Entry): boolean =>
  entry.kind === 'text'
    ? !entry.streaming
    : entry.kind === 'call'
      ? entry.phase !== 'streaming'
      : entry.kind === 'activity' && !entry.live;
