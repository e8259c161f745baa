import type { Conversation } from '../../headless/conversation.js';
import { Observable } from '../../util/observable.js';
import type { Mountable } from '../../core/registry/types.js';

/** A value with the two functions that watching it takes, which need no `this`. */
export class Cell<T> {
  readonly #listeners = new Observable();

  constructor(private value: T) {}

  readonly get = (): T => this.value;
  readonly subscribe = (listener: () => void): (() => void) => this.#listeners.subscribe(listener);

  set(value: T): void {
    if (value === this.value) return;
    this.value = value;
    this.#listeners.notify();
  }
}

/** Gives a framework's nodes for a card. */
export type View<Node> = (input: never, conversation: Conversation) => Node;

/** One card's place in a chat, which the framework's own tree draws into. */
export interface Portal<Node> {
  key: number;
  host: HTMLElement;
  conversation: Conversation;
  view: Cell<View<Node>>;
  /** A new object on every update, so that a card that failed knows when to try again. */
  latest: Cell<{ input: unknown }>;
  fail(error: unknown): void;
}

type Chat = HTMLElement & { conversation: Conversation };

const outlets = new WeakMap<Chat, Outlet<unknown>>();
let renderers = 0;

/** The cards of one `CopilotChat`. It changes when a card comes or goes, but not when one is updated. */
export class Outlet<Node> {
  readonly portals = new Set<Portal<Node>>();
  readonly version = new Cell(0);

  attach(chat: Chat): void {
    outlets.set(chat, this);
  }

  open(portal: Omit<Portal<Node>, 'key'>): () => void {
    const keyed = { ...portal, key: this.version.get() };
    this.portals.add(keyed);
    this.version.set(keyed.key + 1);
    return () => {
      this.portals.delete(keyed);
      this.version.set(this.version.get() + 1);
    };
  }
}

/**
 * What a hook registers as its `render`. It stays the same object while its view changes, and so the
 * cards that it has drawn keep their state.
 */
export class Renderer<Node> implements Mountable<unknown> {
  /** Tells it from other renderers, whose cards must not inherit the state of its own. */
  readonly key = ++renderers;
  readonly view: Cell<View<Node>>;

  constructor(view: View<Node>) {
    this.view = new Cell(view);
  }

  mount(host: HTMLElement, fail: (error: unknown) => void): ReturnType<Mountable<unknown>['mount']> {
    const chat = host.parentElement as Chat;
    const outlet = outlets.get(chat);
    if (!outlet) throw new Error("A hook's card can only be drawn in its own framework's CopilotChat.");
    const latest = new Cell<{ input: unknown }>({ input: undefined });
    let close: (() => void) | undefined;
    return {
      update: (input) => {
        latest.set({ input });
        close ??= outlet.open({ host, conversation: chat.conversation, view: this.view, latest, fail });
      },
      destroy: () => close?.(),
    };
  }
}
