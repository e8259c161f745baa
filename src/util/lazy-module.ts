import { loadOnce } from './load-once.js';
import { Observable } from './observable.js';

/** Views draw many times a second. After a failure, they start at most one try in this time. */
const RETRY_DELAY_MS = 1000;

/** The modules that a view is waiting for and that could not be fetched. It notifies after each try of one. */
class FailedModules extends Observable {
  /** Why each of them failed. */
  readonly errors = new Map<LazyModule<unknown>, unknown>();

  add(module: LazyModule<unknown>, error: unknown): void {
    this.errors.set(module, error);
    this.notify();
  }

  delete(module: LazyModule<unknown>): void {
    if (this.errors.delete(module)) this.notify();
  }

  retry(): void {
    for (const module of this.errors.keys()) void module.load();
  }
}

/** Modules belong to the page, so every chat in it shares this list. */
export const failedModules = new FailedModules();

/**
 * A module that views draw with, which loads when one first needs it. If it cannot be fetched, it is listed in
 * `failedModules`, the views keep waiting, and the next need tries again.
 */
export class LazyModule<Module> {
  readonly #import: () => Promise<Module>;
  readonly #waiting = new Map<object, () => void>();
  #module?: Module;
  #loading?: Promise<Module | undefined>;
  #retryTimer?: ReturnType<typeof setTimeout>;

  constructor(importer: () => Promise<Module>) {
    this.#import = loadOnce(importer);
  }

  /** The try that is under way, if there is one. It never rejects. */
  get loading(): Promise<unknown> | undefined {
    return this.#loading;
  }

  /**
   * Returns the module if it has loaded. Otherwise it starts loading, and calls `onLoad` once the module is there.
   * A later call with the same `key` replaces the callback.
   */
  get(onLoad: () => void, key: object = onLoad): Module | undefined {
    if (this.#module) return this.#module;
    this.#waiting.set(key, onLoad);
    if (failedModules.errors.has(this)) {
      this.#retryTimer ??= setTimeout(() => void this.load(), RETRY_DELAY_MS);
    } else {
      void this.load();
    }
    return undefined;
  }

  /** Calls `draw` now. If the module is not there yet, calls it again once it is. */
  use(target: object, draw: (module: Module | undefined) => void): void {
    draw(this.get(() => draw(this.#module), target));
  }

  /** Drops the callback that waits under `key`. */
  cancel(key: object): void {
    this.#waiting.delete(key);
  }

  /** Tries at once. Resolves to the module, or to `undefined` if it cannot be fetched. */
  load(): Promise<Module | undefined> {
    clearTimeout(this.#retryTimer);
    this.#retryTimer = undefined;
    this.#loading ??= this.#import().then(
      (module) => this.#loaded(module),
      (error: unknown) => this.#failed(error),
    );
    return this.#loading;
  }

  #loaded(module: Module): Module {
    this.#loading = undefined;
    this.#module = module;
    failedModules.delete(this);
    // Each callback runs by itself, so one that throws does not keep the module from the others.
    for (const onLoad of this.#waiting.values()) void Promise.resolve().then(onLoad);
    this.#waiting.clear();
    return module;
  }

  #failed(error: unknown): undefined {
    this.#loading = undefined;
    failedModules.add(this, error);
    return undefined;
  }
}
