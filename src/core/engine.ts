import type { Problem, Report, Warn } from '../protocol/problems.js';
import type { AgentEvent } from '../protocol/types.js';
import { Emitter } from '../util/emitter.js';
import { defined } from '../util/json.js';
import { Suggestions } from './composer/suggestions.js';
import type { ConversationEvents, MessagesReason } from './events.js';
import { Interceptors } from './interceptor.js';
import { type ConversationOptions, inheritOptions } from './options.js';
import type { Ports } from './ports/ports.js';
import type { Transport } from './ports/transport.js';
import type { AgentHandle, ChatStatus } from './props.js';
import { Registry } from './registry/registry.js';
import { Scope } from './registry/scope.js';
import { RequestGate } from './run/request-gate.js';
import type { RunContext } from './run/run-context.js';
import { ThreadManager } from './threads/thread-manager.js';
import type { Thread, ThreadChange } from './threads/thread.js';
import type { Entry } from './transcript/entries.js';
import { Uploader } from './uploads/uploader.js';
import { ViewModel } from './view-model/view-model.js';

/** A provider, as its conversations see it. */
export interface SharedSetup {
  readonly registry: Registry;
  readonly options: ConversationOptions;
  /** Calls `listener` when the options change. */
  subscribe(listener: () => void): () => void;
}

/** Whether an update to an entry is worth a `messages` event. While it streams, none is. */
function isSettled(entry: Entry): boolean {
  if (entry.kind === 'call') return entry.state !== 'streaming';
  if (entry.kind === 'text') return !entry.streaming;
  return entry.kind === 'activity' && !entry.live;
}

/** Wires the parts of one conversation together, and turns what happens in them into its events. */
export class Engine extends Emitter<ConversationEvents> implements RunContext {
  readonly report: Report = (code, message, cause) => this.emit('error', defined({ code, message, cause }));
  readonly warn: Warn = (code, message) => this.emit('warning', { code, message });

  readonly registry = new Registry();
  readonly builtins = new Registry();
  readonly scope = new Scope([this.registry, this.builtins], () => this.agent.agentId, this.report);
  readonly gate = new RequestGate();
  readonly interceptors = new Interceptors();
  readonly uploader = new Uploader(() => this.#options.upload, this.report);
  readonly transport: () => Transport;
  readonly waitForNetwork: Ports['waitForNetwork'];
  readonly threads: ThreadManager;
  readonly viewModel: ViewModel;
  readonly suggestions: Suggestions = new Suggestions({
    context: this,
    thread: () => this.threads.thread,
    lastTurn: () => this.viewModel.turns.at(-1),
    onChange: () => this.emit('change'),
  });

  #ownOptions: ConversationOptions;
  #options: ConversationOptions;
  #provider?: SharedSetup;
  #retainCount = 0;
  #unsubscribes: (() => void)[] = [];
  #emittedStatus: ChatStatus = 'idle';
  #registryEventIsDue = false;
  /** The reason of the `messages` event that is due at the end of this tick, if one is. */
  #messagesReason?: MessagesReason;

  constructor(
    readonly agent: AgentHandle,
    ports: Ports,
    ownOptions: ConversationOptions,
    provider?: SharedSetup,
  ) {
    super();
    this.#ownOptions = ownOptions;
    this.#provider = provider;
    this.#options = inheritOptions(ownOptions, provider?.options);
    this.registry.join(provider?.registry);
    const selectedTransport = ports.selectTransport(() => this.#options);
    this.transport = () => this.interceptors.wrapTransport(selectedTransport());
    this.waitForNetwork = async (ms, signal) => {
      if (!this.interceptors.skipsWaits) await ports.waitForNetwork(ms, signal);
    };
    this.viewModel = new ViewModel({
      scope: this.scope,
      warn: this.warn,
      report: this.report,
      interceptors: this.interceptors,
      agentId: () => agent.agentId,
      options: () => this.#options,
      loop: () => this.threads.loop,
    });
    this.threads = new ThreadManager(this, ports, {
      onChange: (change) => this.#threadChanged(change),
      onSwitch: () => this.#threadSwitched(),
      onUserChange: () => {
        this.uploader.abort();
        this.emit('user');
      },
    });
  }

  /** The conversation's own options, over its provider's. */
  get options(): ConversationOptions {
    return this.#options;
  }

  configure(ownOptions = this.#ownOptions): void {
    const { agentId, toolCallDisplay, suggestions } = this.#options;
    this.#ownOptions = ownOptions;
    this.#options = inheritOptions(ownOptions, this.#provider?.options);
    this.threads.applyOptions();
    const drawsDifferently =
      agentId !== this.#options.agentId || toolCallDisplay !== this.#options.toolCallDisplay;
    if (drawsDifferently) this.#registryChanged();
    if (suggestions !== this.#options.suggestions) this.suggestions.sourceChanged();
  }

  setProvider(provider: SharedSetup | undefined): void {
    if (provider === this.#provider) return;
    this.#provider = provider;
    this.registry.join(provider?.registry);
    this.#resubscribe();
    this.configure();
    this.#registryChanged();
  }

  /** Puts the conversation into use, which loads and replays its thread. */
  activate(): void {
    if (this.threads.active) return;
    this.configure(); // The provider may have changed while nobody listened.
    this.threads.activate();
    this.#resubscribe();
    this.#registryChanged();
  }

  retain(): () => void {
    let held = true;
    this.#retainCount++;
    // A host sets its options one by one, so activating waits until the end of this tick.
    void Promise.resolve().then(() => held && this.activate());
    return () => {
      if (held) this.#retainCount--;
      held = false;
      setTimeout(() => {
        if (this.#retainCount) return;
        this.threads.deactivate();
        this.suggestions.reset();
        this.#resubscribe();
      }, 0);
    };
  }

  reportFailure(problem: Problem): void {
    this.emit('error', defined(problem));
  }

  onAgentEvent(event: AgentEvent): void {
    this.emit('event', event);
  }

  isOpen(thread: Thread): boolean {
    return thread === this.threads.thread;
  }

  /** Emits one `messages` event for all that happens in this tick. */
  messagesChanged(
    reason: MessagesReason = this.threads.loop.status === 'connecting' ? 'open' : 'change',
  ): void {
    const dueReason = this.#messagesReason;
    // A host that saves on `change` must not take an opened or a given history for one.
    if (!dueReason || reason !== 'change') this.#messagesReason = reason;
    if (dueReason) return;
    void Promise.resolve().then(() => {
      const detail = { threadId: this.agent.threadId, reason: this.#messagesReason! };
      this.#messagesReason = undefined;
      this.emit('messages', detail);
    });
  }

  /** Gives another reason to the `messages` event that is due. If nothing has changed, none is. */
  relabelMessagesEvent(reason: MessagesReason): void {
    if (this.#messagesReason) this.#messagesReason = reason;
  }

  onLoopChange(): void {
    const { status } = this.threads.loop;
    this.#sendHeldMessages();
    this.viewModel.invalidateList();
    this.suggestions.update();
    this.emit('turns');
    if (status !== this.#emittedStatus) {
      this.#emittedStatus = status;
      this.emit('status', status);
      this.emit('threads');
    }
    this.emit('change');
  }

  /** A provider outlives its chats, so it is listened to only while this conversation is in use. */
  #resubscribe(): void {
    for (const unsubscribe of this.#unsubscribes.splice(0)) unsubscribe();
    if (!this.threads.active) return;
    const onRegistered = (warning: string | undefined): void => {
      if (warning) this.warn('duplicate-tool', warning);
      this.#registryChanged();
    };
    const provider = this.#provider;
    const registries = [provider?.registry ?? this.registry, this.builtins];
    this.#unsubscribes = registries.map((registry) => registry.subscribe(onRegistered));
    if (provider) this.#unsubscribes.push(provider.subscribe(() => this.configure()));
  }

  /** Emits one event for all that happens in this tick, so that undoing and registering again shows as no change. */
  #registryChanged(): void {
    this.viewModel.invalidateAll();
    if (this.#registryEventIsDue) return;
    this.#registryEventIsDue = true;
    void Promise.resolve().then(() => {
      this.#registryEventIsDue = false;
      if (this.threads.active) this.threads.loop.reassignCalls();
      this.emit('turns');
      this.emit('registry');
    });
  }

  /** A message that waited for its files goes only while its own thread is open and loaded. */
  #sendHeldMessages(): void {
    const { threads } = this;
    if (!threads.thread.files.hasHeldMessage) return;
    void Promise.resolve().then(() => {
      if (threads.active && threads.loop.status !== 'connecting') threads.thread.files.sendReadyMessages();
    });
  }

  #threadChanged(change: ThreadChange): void {
    switch (change.type) {
      case 'delta':
      case 'update':
        this.viewModel.invalidate(change);
        if (change.type === 'update' && isSettled(change.entry)) this.messagesChanged();
        this.emit('turn', change.turn.id);
        return this.emit('delta');
      case 'append':
      case 'tree':
        this.viewModel.invalidate(change);
        this.suggestions.update();
        this.messagesChanged();
        this.emit('turns');
        this.emit('delta');
        break;
      case 'turn':
        this.viewModel.invalidate(change);
        this.emit('turn', change.turn.id);
        break;
      case 'files':
        this.#sendHeldMessages();
        break;
      case 'title':
        this.emit('threads');
        break;
      case 'grants':
        this.viewModel.invalidateAll();
        this.emit('turns');
        break;
      case 'state':
        this.emit('state', this.agent.state);
        break;
    }
    this.emit('change');
  }

  #threadSwitched(): void {
    this.uploader.followDraft(this.threads.thread);
    this.suggestions.reset();
    this.viewModel.invalidateAll();
    this.messagesChanged('open');
    this.emit('thread', this.agent.threadId);
    this.emit('state', this.agent.state);
    this.emit('delta');
    this.emit('threads');
    this.onLoopChange();
  }
}
