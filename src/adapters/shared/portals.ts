// How a React or Vue component becomes a card. The chat mounts a `PortalRenderer` in a host element. That adds
// a `Portal` to the chat's `PortalList`, and the framework's `CopilotChat` renders each portal into its host.
import type { Mountable } from '../../core/registry/types.js';
import type { Conversation } from '../../headless/conversation.js';
import { ValueStore } from './value-store.js';

/** Returns a framework's nodes for a card's input. */
export type View<Node> = (input: never, conversation: Conversation) => Node;

/** One mounted card: where the framework renders it, and with what. */
export interface Portal<Node> {
  key: number;
  host: HTMLElement;
  conversation: Conversation;
  view: ValueStore<View<Node>>;
  /** Holds a new object after every update, which tells a card that has thrown to try again. */
  latest: ValueStore<{ input: unknown }>;
  fail(error: unknown): void;
}

type Chat = HTMLElement & { conversation: Conversation };

const portalLists = new WeakMap<Chat, PortalList<unknown>>();
let nextKey = 0;

/** The portals of one `CopilotChat`. It notifies when a card is added or removed, and not when one is updated. */
export class PortalList<Node> {
  readonly #portals = new Map<number, Portal<Node>>();
  readonly version = new ValueStore(0);
  /** It is set before any portal is added. */
  chat?: HTMLElement;

  get all(): Portal<Node>[] {
    return [...this.#portals.values()];
  }

  get(key: number): Portal<Node> | undefined {
    return this.#portals.get(key);
  }

  /** Makes this the list to which the chat's cards are added. */
  attach(chat: Chat): void {
    this.chat = chat;
    portalLists.set(chat, this);
  }

  /** Adds a portal, and returns a function that removes it. */
  add(portal: Portal<Node>): () => void {
    this.#portals.set(portal.key, portal);
    this.#notify();
    return () => {
      this.#portals.delete(portal.key);
      this.#notify();
    };
  }

  #notify(): void {
    this.version.set(this.version.get() + 1);
  }
}

/**
 * What a hook registers as its `render`. The hook replaces `view` and keeps the renderer, so the cards that are
 * already mounted keep their state.
 */
export class PortalRenderer<Node> implements Mountable<unknown> {
  /** A key for the framework, so that a card does not inherit the state of another renderer's card. */
  readonly key = nextKey++;
  readonly view: ValueStore<View<Node>>;

  constructor(view: View<Node>) {
    this.view = new ValueStore(view);
  }

  mount(host: HTMLElement, fail: (error: unknown) => void): ReturnType<Mountable<unknown>['mount']> {
    const chat = host.parentElement as Chat;
    const portals = portalLists.get(chat);
    if (!portals) throw new Error("A hook's card can only be drawn in its own framework's CopilotChat.");
    const latest = new ValueStore<{ input: unknown }>({ input: undefined });
    const portal = { key: nextKey++, host, conversation: chat.conversation, view: this.view, latest, fail };
    let remove: (() => void) | undefined;
    return {
      update(input) {
        latest.set({ input });
        // The portal is added only now, so that the framework never renders it without an input.
        remove ??= portals.add(portal);
      },
      destroy: () => remove?.(),
    };
  }
}
