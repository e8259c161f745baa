import type { LocalStore } from './local-store.js';
import type { ConnectionOptions, Transport } from './transport.js';

/** All that the core needs from the outside world. `headless/default-ports.ts` supplies the real ones. */
export interface Ports {
  /** Returns a function that gives the transport for the options as they are at that moment. */
  selectTransport(options: () => ConnectionOptions): () => Transport;
  /** Resolves after a time, or sooner if the network comes back or `signal` aborts. */
  waitForNetwork(ms: number, signal: AbortSignal): Promise<void>;
  /** Calls `listener` whenever the page goes out of sight or away. Returns a function that stops that. */
  onPageHidden(listener: () => void): () => void;
  /** The store for one value of `persist`. */
  openLocalStore(namespace: string): Promise<LocalStore>;
}
