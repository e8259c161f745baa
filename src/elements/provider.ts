import { ContextProvider } from '@lit/context';
import { css, html, type TemplateResult } from 'lit';
import { Provider } from '../headless/provider.js';
import { AgentElement } from './agent-element.js';
import { providerContext, type SharedOptions } from './context.js';

/**
 * Shares one registry and one set of options among the chats inside it, so that components anywhere in a page
 * can register tools. A chat's own options win, and each chat has a conversation of its own.
 *
 * @tag copilot-provider
 * @slot - The part of the page that it serves.
 */
export class CopilotProvider extends AgentElement {
  static override styles = css`
    :host {
      display: contents;
    }
  `;

  readonly #provider: Provider<SharedOptions>;

  constructor() {
    const provider = new Provider<SharedOptions>({});
    super(provider.registry);
    this.#provider = provider;
    new ContextProvider(this, { context: providerContext, initialValue: provider });
  }

  /** @internal */
  protected override configure(): void {
    this.#provider.configure(this.ownOptions);
  }

  protected override render(): TemplateResult {
    return html`<slot></slot>`;
  }
}

declare global {
  interface HTMLElementTagNameMap {
    'copilot-provider': CopilotProvider;
  }
}
