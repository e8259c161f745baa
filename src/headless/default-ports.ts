import type { Ports } from '../core/ports/ports.js';
import { waitForNetwork } from '../transports/network.js';
import { selectTransport } from '../transports/select.js';
import { onPageHidden } from './page-hidden.js';

/** Where the core meets the real transports and the real store. Only pages that use `persist` load the store. */
export const defaultPorts: Ports = {
  selectTransport,
  waitForNetwork,
  onPageHidden,
  async openLocalStore(namespace) {
    const { indexedDbStore } = await import('../storage/indexeddb/store.js');
    return indexedDbStore(namespace);
  },
};
