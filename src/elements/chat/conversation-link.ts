import { ContextConsumer } from '@lit/context';
import type { ReactiveController, ReactiveElement } from 'lit';
import type { Registry } from '../../core/registry/registry.js';
import { Conversation } from '../../headless/conversation.js';
import type { Provider } from '../../headless/provider.js';
import { providerContext, type SharedOptions } from '../context.js';
import { relayEvents } from '../events.js';

/**
 * Connects a chat element to the conversation that it shows, and to its provider. Either may be replaced at any
 * time. The chat's options and registrations then apply to the new one.
 */
export class ConversationLink implements ReactiveController {
  readonly #host: ReactiveElement;
  readonly #registry: Registry;
  readonly #own = new Conversation();
  /** A conversation that belongs to a framework's provider, and the agent that it had when the chat got it. */
  #borrowed?: { conversation: Conversation; agentId: string };
  #assignedProvider?: Provider<SharedOptions>;
  #contextProvider?: Provider<SharedOptions>;
  #ownOptions: SharedOptions = {};
  #threadId?: string;
  readonly #undos: (() => void)[] = [];

  constructor(host: ReactiveElement, registry: Registry) {
    this.#host = host;
    this.#registry = registry;
    const callback = (provider: Provider<SharedOptions>): void => {
      this.#contextProvider = provider;
      this.#bind();
    };
    new ContextConsumer(host, { context: providerContext, subscribe: true, callback });
    host.addController(this);
    // A chat that is not in a document still works, and still fires its events.
    relayEvents(this.#own, host);
    registry.join(this.#own.registry);
  }

  get conversation(): Conversation {
    return this.#borrowed?.conversation ?? this.#own;
  }

  set conversation(conversation: Conversation | undefined) {
    const previous = this.conversation;
    const next = conversation ?? this.#own;
    // Another chat may have shown this conversation meanwhile, and left its own options in it.
    if (next === previous) {
      next.configure(this.#ownOptions);
      return;
    }
    if (this.#borrowed) previous.configure({ ...this.#ownOptions, agentId: this.#borrowed.agentId });
    this.#borrowed = next === this.#own ? undefined : { conversation: next, agentId: next.agentId };
    next.configure(this.#ownOptions);
    if (this.#threadId) next.openThread(this.#threadId);
    // Properties are set in any order, so the page may have just given the chat its history.
    if (previous === this.#own) {
      // A chat that a server rendered starts before its framework hands it a conversation. It must not keep the
      // last stored thread from the one that it is going to show.
      previous.disconnect();
      copyContents(previous, next);
    }
    this.#bind();
  }

  get provider(): Provider<SharedOptions> | undefined {
    return this.#assignedProvider ?? this.#contextProvider;
  }

  set provider(provider: Provider<SharedOptions> | undefined) {
    if (provider === this.#assignedProvider) return;
    this.#assignedProvider = provider;
    this.#bind();
  }

  /** The options in force: the chat's own, over its provider's. */
  get options(): SharedOptions {
    return this.conversation.options;
  }

  configure(ownOptions: SharedOptions): void {
    this.#ownOptions = ownOptions;
    this.conversation.configure(ownOptions);
  }

  openThread(id: string | undefined): void {
    this.#threadId = id;
    this.conversation.openThread(id);
  }

  hostConnected(): void {
    this.#bind();
  }

  hostDisconnected(): void {
    this.#contextProvider = undefined;
    this.#release();
  }

  #bind(): void {
    const { conversation, provider } = this;
    this.#registry.join(undefined);
    if (provider || !this.#borrowed) conversation.inherit(provider);
    this.#registry.join(conversation.registry);
    this.#release();
    this.#host.requestUpdate();
    if (!this.#host.isConnected) return;
    // A provider and its conversations outlive the chat, so the chat subscribes only while it is in the page.
    this.#undos.push(conversation.retain());
    if (provider) this.#undos.push(provider.subscribe(() => this.#host.requestUpdate()));
    if (this.#borrowed) this.#undos.push(...relayEvents(conversation, this.#host));
  }

  #release(): void {
    for (const undo of this.#undos.splice(0)) undo();
  }
}

/** Copies the messages, the state and the draft. One that is empty leaves the target's as it is. */
function copyContents({ messages, state, draft }: Conversation, target: Conversation): void {
  if (messages.length) target.messages = messages;
  if (Object.keys(state).length) target.setState(state);
  if (draft.text || draft.attachments.length) target.draft = draft;
}
