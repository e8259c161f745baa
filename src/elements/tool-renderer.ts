import { css, LitElement, type PropertyValues } from 'lit';
import { property } from 'lit/decorators/property.js';
import type { Undo } from '../core/registry/types.js';
import { RegistryController } from './registry-controller.js';

/**
 * Registers a custom element as the renderer of a tool's calls, without a script. Put it inside a `<copilot-chat>` or a
 * `<copilot-provider>`. Removing it leaves the renderer, so that history still draws.
 *
 * @tag copilot-tool-renderer
 */
export class CopilotToolRenderer extends LitElement {
  static override styles = css`
    :host {
      display: none;
    }
  `;

  /** The name of the tool, or `*` for every tool that has no renderer. */
  @property() name?: string;

  /** The tag of the custom element, which gets each call as its `toolCall` property. */
  @property() element?: string;

  /** Limits the renderer to one agent. */
  @property({ attribute: 'agent-id' }) agentId?: string;

  #undo?: Undo;
  readonly #registration = new RegistryController(this, (registry) => {
    const { name, element, agentId } = this;
    this.#undo?.();
    if (name && element)
      this.#undo = registry.registerRenderTool({ name, render: element, agentId: agentId ?? undefined });
  });

  protected override updated(changed: PropertyValues): void {
    if (changed.size) this.#registration.refresh();
    if (!this.name || !this.element)
      console.warn('<copilot-tool-renderer> needs both a "name" and an "element".', this);
  }
}

declare global {
  interface HTMLElementTagNameMap {
    'copilot-tool-renderer': CopilotToolRenderer;
  }
}
