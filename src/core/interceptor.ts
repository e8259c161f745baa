// The points at which `./testing` records a conversation, and at which it plays one again.
import type { Transport } from './ports/transport.js';
import type { HandlerContext } from './props.js';

/**
 * What a person or the host can do to a conversation. Each is the name of a method of the conversation or of a card,
 * and `setMessages` stands for setting `messages`. A method that is listed here and reports its act is replayed.
 */
export const ACT_NAMES = [
  'send',
  'run',
  'runAction',
  'stop',
  'retry',
  'edit',
  'regenerate',
  'selectBranch',
  'deleteBranch',
  'rate',
  'setState',
  'setMessages',
  'respond',
  'resolve',
  'cancel',
  'setCardState',
  'approve',
  'decline',
  'revokeGrant',
] as const;

export type ActName = (typeof ACT_NAMES)[number];

export interface Act {
  name: ActName;
  /** The method's arguments, after the turn's id. They are saved in files, so leave out forwarded props. */
  args?: unknown[];
  /** For a method whose first argument is a turn's id. */
  turnId?: string;
  /** For a method of a card. */
  partKey?: string;
  /** The method belongs to that card's `approval`. */
  ofApproval?: true;
}

export type RunHandler = (context: HandlerContext) => unknown;

export interface Interceptor {
  /** Called when an act's arguments have been checked, just before it takes effect. */
  onAct?(act: Act): void;
  /** Returns the transport to use for the next request. */
  wrapTransport?(transport: Transport): Transport;
  /** Called in place of a browser tool's handler, which `next` runs. */
  wrapHandler?(context: HandlerContext, next: RunHandler): unknown;
  /** Whether a run is to be rejoined at once, with no wait between attempts. */
  skipsWaits?(): boolean;
}

/** A conversation's interceptors. A later one wraps those before it. */
export class Interceptors {
  readonly #all = new Set<Interceptor>();

  add(interceptor: Interceptor): () => void {
    this.#all.add(interceptor);
    return () => void this.#all.delete(interceptor);
  }

  get skipsWaits(): boolean {
    return [...this.#all].some((interceptor) => interceptor.skipsWaits?.());
  }

  reportAct(act: Act): void {
    for (const interceptor of this.#all) interceptor.onAct?.(act);
  }

  wrapTransport(transport: Transport): Transport {
    let wrapped = transport;
    for (const interceptor of this.#all) wrapped = interceptor.wrapTransport?.(wrapped) ?? wrapped;
    return wrapped;
  }

  runHandler(context: HandlerContext, handler: RunHandler): unknown {
    let run = handler;
    for (const { wrapHandler } of this.#all) {
      const next = run;
      if (wrapHandler) run = (given) => wrapHandler(given, next);
    }
    return run(context);
  }
}
