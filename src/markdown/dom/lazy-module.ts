/** A module that improves what was drawn, such as the highlighter. It loads when something first needs it. */
export class LazyModule<Module> {
  #module?: Module;
  #loading = false;
  readonly #waiting = new Map<Element, (module: Module) => void>();

  constructor(private readonly load: () => Promise<Module>) {}

  /** Calls `draw` now. If the module is not there yet, calls it again once it is. */
  use(target: Element, draw: (module: Module | undefined) => void): void {
    draw(this.#module);
    if (this.#module) return;
    this.#waiting.set(target, draw);
    if (!this.#loading) void this.#loadAndDraw();
  }

  /** Says that `target` now shows something that does not need the module. */
  cancel(target: Element): void {
    this.#waiting.delete(target);
  }

  async #loadAndDraw(): Promise<void> {
    this.#loading = true;
    // Without the module, offline for example, the text is still whole. The next use tries again.
    const module = await this.load().catch(() => undefined);
    this.#loading = false;
    this.#module = module;
    if (module) for (const draw of this.#waiting.values()) draw(module);
    this.#waiting.clear();
  }
}
