import type { Warn } from '../protocol/problems.js';
import type { AgentEvent } from '../protocol/types.js';
import { transportSelector } from '../transports/select.js';
import { withReturned } from './content.js';
import { type ConversationEvents, Emitter } from './events.js';
import { type ConversationOptions, inheritOptions } from './options.js';
import type { AgentHandle, ChatStatus, MessageContent } from './props.js';
import type { Provider } from '../headless/provider.js';
import { Registry } from './registry/registry.js';
import { type Report, Scope } from './registry/scope.js';
import type { Host } from './run/host.js';
import type { Entry } from './thread/entries.js';
import type { ThreadChange } from './thread/thread.js';
import { Threads } from './threads.js';

const isSettled = (entry: Entry): boolean =>
  entry.kind === 'call'
    ? entry.phase !== 'streaming'
    : entry.kind === 'text'
      ? !entry.streaming
      : entry.kind === 'activity' && !entry.live;

/** The wiring behind a `Conversation`: it gives the run loop what it needs, and turns what happens into events. */
export class Engine extends Emitter<ConversationEvents> implements Host {
  readonly report: Report = (code, message, cause) =>
    this.emit('error', { code, message, ...(cause !== undefined && { cause }) });
  readonly warn: Warn = (code, message) => this.emit('warning', { code, message });
  readonly event = (event: AgentEvent): void => this.emit('event', event);

  readonly registry = new Registry();
  readonly builtins = new Registry();
  readonly scope = new Scope([this.registry, this.builtins], () => this.agent.agentId, this.report);
  readonly transport = transportSelector(() => this.options);
  readonly preparations = new Set<() => unknown>();
  readonly threads: Threads;
  /** Its own options, over its provider's. */
  options: ConversationOptions;

  entryChanged?: (entry: Entry) => void;
  #own: ConversationOptions;
  #provider?: Provider;
  /** The threads whose stopped run the runtime has not let go of yet. */
  readonly #stopping = new Map<string, Promise<unknown>>();
  #holders = 0;
  #unfollow: (() => void)[] = [];
  #status: ChatStatus = 'idle';
  readonly #due = new Set<'messages' | 'registry'>();

  constructor(
    readonly agent: AgentHandle,
    own: ConversationOptions,
    provider: Provider | undefined,
  ) {
    super();
    this.#own = own;
    this.#provider = provider;
    this.options = inheritOptions(own, provider?.options);
    this.registry.join(provider?.registry);
    this.threads = new Threads(this, {
      change: (change) => this.#threadChanged(change),
      switched: () => this.#switched(),
    });
  }

  configure(own = this.#own): void {
    const { agentId } = this.options;
    this.#own = own;
    this.options = inheritOptions(own, this.#provider?.options);
    this.threads.sync();
    if (agentId !== this.options.agentId) this.#soon('registry');
  }

  inherit(provider: Provider | undefined): void {
    if (provider === this.#provider) return;
    this.#provider = provider;
    this.registry.join(provider?.registry);
    this.#follow();
    this.configure();
    this.#soon('registry');
  }

  activate(): void {
    if (this.threads.active) return;
    this.configure(); // The provider may have changed while nobody listened.
    this.threads.activate();
    this.#follow();
    this.#soon('registry');
  }

  retain(): () => void {
    let held = true;
    this.#holders++;
    void Promise.resolve().then(() => held && this.activate());
    return () => {
      if (held) this.#holders--;
      held = false;
      setTimeout(() => {
        if (this.#holders) return;
        this.threads.deactivate();
        this.#follow();
      });
    };
  }

  async ready(): Promise<object> {
    await this.#stopping.get(this.agent.threadId);
    return Object.assign({}, ...(await Promise.all([...this.preparations].map((prepare) => prepare()))));
  }

  holdUntil(freed: Promise<unknown>): void {
    const { threadId } = this.agent;
    this.#stopping.set(
      threadId,
      freed.then(() => this.#stopping.delete(threadId)),
    );
  }

  giveBack(contents: MessageContent[]): void {
    const { thread } = this.threads.session;
    if (contents.length) thread.draft = withReturned(thread.draft, contents);
  }

  changed(): void {
    const { status } = this.threads.session;
    if (status !== this.#status) {
      this.emit('status', (this.#status = status));
      this.emit('threads');
    }
    this.emit('change');
  }

  /** A provider outlives its chats, so it is listened to only while this conversation is in use. */
  #follow(): void {
    for (const undo of this.#unfollow.splice(0)) undo();
    if (!this.threads.active) return;
    const registered = (warning: string | undefined): void => {
      if (warning) this.warn('duplicate-tool', warning);
      this.#soon('registry');
    };
    const provider = this.#provider;
    this.#unfollow = [provider?.registry ?? this.registry, this.builtins].map((each) =>
      each.subscribe(registered),
    );
    if (provider) this.#unfollow.push(provider.subscribe(() => this.configure()));
  }

  /** Tells once of all that happens in this tick, so that undoing and registering again shows as no change. */
  #soon(type: 'messages' | 'registry'): void {
    if (this.#due.has(type)) return;
    this.#due.add(type);
    void Promise.resolve().then(() => {
      this.#due.delete(type);
      if (type === 'registry' && this.threads.active) this.threads.session.review();
      this.emit(type);
    });
  }

  #threadChanged(change: ThreadChange): void {
    const { type } = change;
    if (type === 'state') this.emit('state', this.agent.state);
    if (type === 'entries' || (type === 'entry' && isSettled(change.entry))) this.#soon('messages');
    if (type === 'entries' || 'entry' in change) this.emit('delta');
    if ('entry' in change) this.entryChanged?.(change.entry);
    else this.emit('change');
  }

  #switched(): void {
    this.#soon('messages');
    this.emit('thread', this.agent.threadId);
    this.emit('state', this.agent.state);
    this.emit('delta');
    this.emit('threads');
    this.changed();
  }
}
