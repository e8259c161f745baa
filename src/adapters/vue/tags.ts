// Types for the bare tags in templates. Without the adapter: `import type {} from 'copilot-chat-element/vue'`.
import type { HTMLAttributes, PublicProps } from 'vue';
import type {
  ChatListeners,
  ChatTagFields,
  MarkdownTagFields,
  ProviderTagFields,
  ToolRendererTagFields,
} from '../shared/chat-types.js';
import type {} from '../../index.js';

type Tag<Name extends keyof HTMLElementTagNameMap, Fields> = new () => HTMLElementTagNameMap[Name] & {
  $props: Fields & HTMLAttributes & PublicProps;
};

declare module 'vue' {
  interface GlobalComponents {
    'copilot-chat': Tag<'copilot-chat', ChatTagFields & ChatListeners>;
    'copilot-markdown': Tag<'copilot-markdown', MarkdownTagFields>;
    'copilot-provider': Tag<'copilot-provider', ProviderTagFields & ChatListeners>;
    'copilot-tool-renderer': Tag<'copilot-tool-renderer', ToolRendererTagFields>;
  }
}
