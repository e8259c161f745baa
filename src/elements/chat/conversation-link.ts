import { ContextConsumer } from '@lit/context';
import type { ReactiveController, ReactiveElement } from 'lit';
import { Conversation } from '../../headless/conversation.js';
import type { Provider } from '../../headless/provider.js';
import type { Registry } from '../../core/registry/registry.js';
import { providerContext, type SharedOptions } from '../context.js';
import { relayEvents } from '../events.js';

/**
 * Ties a chat to the conversation that it shows and to its provider. Either may be replaced at any time:
 * the chat's options and registrations move along.
 */
export class ConversationLink implements ReactiveController {
  readonly #host: ReactiveElement;
  readonly #registry: Registry;
  readonly #own = new Conversation();
  /** A conversation that a framework's provider has lent, and the agent that it was lent for. */
  #lent?: { conversation: Conversation; agentId: string };
  #givenProvider?: Provider<SharedOptions>;
  #foundProvider?: Provider<SharedOptions>;
  #options: SharedOptions = {};
  #threadId?: string;
  #undos: (() => void)[] = [];

  constructor(host: ReactiveElement, registry: Registry) {
    this.#host = host;
    this.#registry = registry;
    const callback = (provider: Provider<SharedOptions>): void => {
      this.#foundProvider = provider;
      this.#bind();
    };
    new ContextConsumer(host, { context: providerContext, subscribe: true, callback });
    host.addController(this);
    // A chat that is in no document still works, and tells its listeners.
    relayEvents(this.#own, host);
    registry.join(this.#own.registry);
  }

  get conversation(): Conversation {
    return this.#lent?.conversation ?? this.#own;
  }

  set conversation(conversation: Conversation | undefined) {
    const before = this.conversation;
    const next = conversation ?? this.#own;
    if (next === before) return;
    if (this.#lent) before.configure({ ...this.#options, agentId: this.#lent.agentId });
    this.#lent = next === this.#own ? undefined : { conversation: next, agentId: next.agentId };
    next.configure(this.#options);
    if (this.#threadId) next.openThread(this.#threadId);
    // Properties come in any order, so the history may have been set just before.
    if (before === this.#own) {
      if (before.entries.length) next.messages = before.messages;
      if (Object.keys(before.state).length) next.setState(before.state);
    }
    this.#bind();
  }

  get provider(): Provider<SharedOptions> | undefined {
    return this.#givenProvider ?? this.#foundProvider;
  }

  set provider(provider: Provider<SharedOptions> | undefined) {
    if (provider === this.#givenProvider) return;
    this.#givenProvider = provider;
    this.#bind();
  }

  configure(options: SharedOptions): void {
    this.conversation.configure((this.#options = options));
  }

  openThread(id: string | undefined): void {
    this.conversation.openThread((this.#threadId = id));
  }

  hostConnected(): void {
    this.#bind();
  }

  hostDisconnected(): void {
    this.#foundProvider = undefined;
    this.#release();
  }

  #bind(): void {
    const { conversation, provider } = this;
    this.#registry.join(undefined);
    if (provider || !this.#lent) conversation.inherit(provider);
    this.#registry.join(conversation.registry);
    this.#release();
    this.#host.requestUpdate();
    if (!this.#host.isConnected) return;
    // A provider and its conversations outlive the chat, so they must not hold on to it.
    this.#undos.push(conversation.retain());
    if (provider) this.#undos.push(provider.subscribe(() => this.#host.requestUpdate()));
    if (this.#lent) this.#undos.push(...relayEvents(conversation, this.#host));
  }

  #release(): void {
    for (const undo of this.#undos.splice(0)) undo();
  }
}
