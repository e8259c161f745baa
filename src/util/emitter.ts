import { Observable } from './observable.js';

/** Typed events by name. */
export class Emitter<Events> {
  readonly #channels = new Map<keyof Events, Observable<never>>();

  /** Calls `listener` for each event of a type, until the returned function is called. */
  on<Type extends keyof Events>(type: Type, listener: (detail: Events[Type]) => void): () => void {
    const channel = this.#channels.get(type) ?? new Observable<never>();
    this.#channels.set(type, channel);
    return channel.subscribe(listener);
  }

  emit<Type extends keyof Events>(type: Type, detail?: Events[Type]): void {
    this.#channels.get(type)?.notify(detail as never);
  }
}
