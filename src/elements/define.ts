import { ContextRoot } from '@lit/context';
import { CopilotChat } from './chat/chat.js';
import { CopilotMarkdown } from './markdown/markdown-element.js';
import { CopilotProvider } from './provider.js';
import { CopilotToolRenderer } from './tool-renderer.js';

/** The outermost element comes first, so that each element finds its context when it is upgraded. */
const TAGS = {
  'copilot-provider': CopilotProvider,
  'copilot-chat': CopilotChat,
  'copilot-tool-renderer': CopilotToolRenderer,
  'copilot-markdown': CopilotMarkdown,
};

/** Defines each tag that is not defined yet. */
export function defineElements(): void {
  // The root keeps requests for context until a provider appears. A server has no document.
  if (globalThis.document) new ContextRoot().attach(document.documentElement);
  for (const [tag, element] of Object.entries(TAGS)) {
    if (!customElements.get(tag)) customElements.define(tag, element);
  }
}
