import { ContextRoot } from '@lit/context';
import { CopilotChat } from './chat/chat.js';
import { CopilotProvider } from './provider.js';
import { CopilotToolRenderer } from './tool-renderer.js';

/** Outermost first, so that whatever is upgraded finds its context in place. */
const TAGS = {
  'copilot-provider': CopilotProvider,
  'copilot-chat': CopilotChat,
  'copilot-tool-renderer': CopilotToolRenderer,
};

/** Defines the tags that are still free. */
export function defineElements(): void {
  // Holds on to requests for context until a provider turns up. A server has no document.
  if (globalThis.document) new ContextRoot().attach(document.documentElement);
  for (const [tag, element] of Object.entries(TAGS)) {
    if (!customElements.get(tag)) customElements.define(tag, element);
  }
}
