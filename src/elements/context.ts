import { createContext } from '@lit/context';
import type { Provider, ProviderOptions } from '../headless/provider.js';
import type { ToolRegistry } from '../core/registry/types.js';
import type { A2UIOptions, OpenGenerativeUIOptions } from '../generative/options.js';

/** The options that a provider hands down to its chats. */
export interface SharedOptions extends ProviderOptions {
  locale?: string;
  mediaOrigins?: string;
  a2ui?: boolean | '' | A2UIOptions;
  openGenerativeUI?: boolean | '' | OpenGenerativeUIOptions;
  mcpApps?: boolean | '' | object;
  sandboxUrl?: string;
}

/** Delivers the registry of the nearest `<copilot-chat>` or `<copilot-provider>`. */
export const registryContext = createContext<ToolRegistry, symbol>(Symbol.for('copilot-chat.registry'));

/** How a chat finds its provider. */
export const providerContext = createContext<Provider<SharedOptions>, symbol>(
  Symbol.for('copilot-chat.provider'),
);
