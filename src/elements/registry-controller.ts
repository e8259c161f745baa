import { ContextConsumer } from '@lit/context';
import type { ReactiveController, ReactiveControllerHost } from 'lit';
import type { ToolRegistry, Undo } from '../core/registry/types.js';
import { registryContext } from './context.js';

/**
 * Registers with the nearest chat or provider for as long as a Lit element is connected. When the element
 * leaves, its tools, questions, triggers, context, and link and message renderers are removed. Its other
 * renderers stay, so that history still draws.
 *
 * ```ts
 * tools = new RegistryController(this, (registry) => {
 *   registry.addContext({ description: 'The open file', value: () => this.path });
 * });
 * ```
 */
export class RegistryController implements ReactiveController {
  readonly #register: (registry: ToolRegistry) => void;
  readonly #undos: Undo[] = [];
  #registry?: ToolRegistry;

  /** `register` is called whenever the host has found a registry, which may be long after it was connected. */
  constructor(host: ReactiveControllerHost & HTMLElement, register: (registry: ToolRegistry) => void) {
    this.#register = register;
    host.addController(this);
    const callback = (registry: ToolRegistry): void => {
      if (registry === this.#registry || !host.isConnected) return;
      this.#registry = registry;
      this.refresh();
    };
    new ContextConsumer(host, { context: registryContext, subscribe: true, callback });
  }

  /** Registers again. Call it when a name, a description or a schema has changed. Cards keep their state. */
  refresh(): void {
    for (const undo of this.#undos.splice(0)) undo();
    const registry = this.#registry;
    if (!registry) return;
    const track = (undo: Undo): Undo => {
      this.#undos.push(undo);
      return undo;
    };
    this.#register({
      registerRenderTool: (config) => registry.registerRenderTool(config),
      registerActivityRenderer: (config) => registry.registerActivityRenderer(config),
      registerGroupRenderer: (config) => registry.registerGroupRenderer(config),
      registerCodeRenderer: (config) => registry.registerCodeRenderer(config),
      registerLinkRenderer: (config) => track(registry.registerLinkRenderer(config)),
      registerFrontendTool: (config) => track(registry.registerFrontendTool(config)),
      registerHumanInTheLoop: (config) => track(registry.registerHumanInTheLoop(config)),
      registerComponent: (config) => track(registry.registerComponent(config)),
      registerInterruptRenderer: (config) => track(registry.registerInterruptRenderer(config)),
      registerMessageRenderer: (config) => track(registry.registerMessageRenderer(config)),
      registerTrigger: (config) => track(registry.registerTrigger(config)),
      addContext: (config) => track(registry.addContext(config)),
    });
  }

  hostDisconnected(): void {
    this.#registry = undefined;
    this.refresh();
  }
}
