// Types for the bare tags in JSX. Without the adapter: `import type {} from 'copilot-chat-element/react'`.
import type { DetailedHTMLProps, HTMLAttributes } from 'react';
import type {
  ChatTagFields,
  MarkdownTagFields,
  ProviderTagFields,
  ToolRendererTagFields,
} from '../shared/chat-types.js';
import type { ChatEventMap } from '../../elements/events.js';
import type {} from '../../index.js';

type Tag<Name extends keyof HTMLElementTagNameMap, Fields> = Fields &
  DetailedHTMLProps<HTMLAttributes<HTMLElementTagNameMap[Name]>, HTMLElementTagNameMap[Name]> & {
    class?: string;
  };

/** React 19 listens for `copilot-submit` through `oncopilot-submit`. */
type Listeners = { [Type in keyof ChatEventMap as `on${Type}`]?: (event: ChatEventMap[Type]) => void };

declare module 'react' {
  // eslint-disable-next-line @typescript-eslint/no-namespace -- React keeps its tags in one
  namespace JSX {
    interface IntrinsicElements {
      'copilot-chat': Tag<'copilot-chat', ChatTagFields & Listeners>;
      'copilot-markdown': Tag<'copilot-markdown', MarkdownTagFields>;
      'copilot-provider': Tag<'copilot-provider', ProviderTagFields & Listeners>;
      'copilot-tool-renderer': Tag<'copilot-tool-renderer', ToolRendererTagFields>;
    }
  }
}
