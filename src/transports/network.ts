import { sleep } from '../util/timers.js';

/** Resolves after a time, when the browser comes online, or when `signal` aborts, whichever is first. */
export async function waitForNetwork(ms: number, signal: AbortSignal): Promise<void> {
  if (signal.aborted) return;
  const waiting = new AbortController();
  const wake = (): void => waiting.abort();
  signal.addEventListener('abort', wake);
  // Node and React Native have no such event.
  globalThis.addEventListener?.('online', wake);
  await sleep(ms, waiting.signal);
  signal.removeEventListener('abort', wake);
  globalThis.removeEventListener?.('online', wake);
}
