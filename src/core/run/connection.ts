import { unref } from '../../util/timers.js';
import type { ConnectionStatus } from '../props.js';
import {
  type ConnectionEvent,
  type ConnectionState,
  connectionStatus,
  expectsEvents,
  nextConnectionState,
} from './loop-machine.js';

const SILENCE_MS = 30_000;

/** Applies the connection's table in `loop-machine.ts`, and notices when a request has gone silent. */
export class Connection {
  #state: ConnectionState = 'closed';
  #silenceTimer?: ReturnType<typeof setTimeout>;
  #heardInThisTick = false;

  /** `onChange` is called when `status` changes, unless the run loop itself has opened or closed the connection. */
  constructor(private readonly onChange: () => void) {}

  get status(): ConnectionStatus {
    return connectionStatus(this.#state);
  }

  transition(event: ConnectionEvent): void {
    const before = this.status;
    this.#state = nextConnectionState(this.#state, event);
    clearTimeout(this.#silenceTimer);
    if (expectsEvents(this.#state)) {
      this.#silenceTimer = setTimeout(() => this.transition('silence'), SILENCE_MS);
      unref(this.#silenceTimer);
    }
    if (this.status !== before && event !== 'open' && event !== 'close') this.onChange();
  }

  /** Call this for each event. Events come in large batches, so the timer is set again only once for each. */
  hear(): void {
    if (this.#heardInThisTick) return;
    this.#heardInThisTick = true;
    void Promise.resolve().then(() => {
      this.#heardInThisTick = false;
    });
    this.transition('hear');
  }
}
