import {
  afterNextRender,
  DestroyRef,
  DOCUMENT,
  type EnvironmentProviders,
  inject,
  Injector,
  makeEnvironmentProviders,
  PLATFORM_ID,
  provideEnvironmentInitializer,
} from '@angular/core';
import type { Context, ContextEvent } from '@lit/context';
import { LOOKS, seat } from '../shared/chat-binding.js';
import type { AppOptions } from '../shared/chat-types.js';
import { Provider } from '../../headless/provider.js';
import type { CopilotChat } from '../../elements/chat/chat.js';
import { providerContext, registryContext } from '../../elements/context.js';
import { VIEW_OPTIONS } from '../../elements/options.js';
import { MCP_APPS, PROVIDER } from './tokens.js';

function inheritLooks(chat: CopilotChat, options: AppOptions): void {
  for (const name of LOOKS) {
    const attribute = VIEW_OPTIONS[name];
    const isDefault = !chat[name] || (name === 'layout' && chat.layout === 'inline');
    if (options[name] !== undefined && isDefault && !(attribute && chat.hasAttribute(attribute)))
      Object.assign(chat, { [name]: options[name] });
  }
}

/** Ties a chat that has just been connected to the provider, and returns what undoes that. */
function adopt(chat: CopilotChat, provider: Provider<AppOptions>, injector: Injector): () => void {
  let release: (() => void) | undefined;
  let agentId: string | undefined;
  const take = (): void => {
    release?.();
    ({ agentId } = chat);
    release = seat(chat, provider);
  };
  const controller = { hostUpdate: () => release && chat.agentId !== agentId && take() };

  if (!chat.provider) inheritLooks(chat, provider.options);
  chat.addController(controller);
  // An element is connected before its bindings are set, and one of those may name its agent.
  // A chat that is at work by then stays with the conversation in which that work began.
  const isFree = (): boolean =>
    chat.status !== 'running' || chat.conversation === provider.conversation(chat.agentId);
  const pending = afterNextRender(() => chat.provider === provider && isFree() && take(), { injector });
  return () => {
    pending.destroy();
    chat.removeController(controller);
    release?.();
  };
}

/** The providers that are alive in this page. The newest one answers. */
const serving: Provider<AppOptions>[] = [];

/** Answers the requests for Lit context that no element has, until the injector is destroyed. */
function serve(provider: Provider<AppOptions>): void {
  const { body } = inject(DOCUMENT);
  const injector = inject(Injector);
  const contexts: unknown[] = [providerContext, registryContext];

  function answer(event: ContextEvent<Context<unknown, unknown>>): void {
    if (provider !== serving.at(-1) || !contexts.includes(event.context)) return;
    event.stopPropagation();
    if (event.context === registryContext) event.callback(provider.registry);
    else event.callback(provider, adopt(event.contextTarget as CopilotChat, provider, injector));
  }

  serving.push(provider);
  body.addEventListener('context-request', answer);
  inject(DestroyRef).onDestroy(() => {
    serving.splice(serving.indexOf(provider), 1);
    body.removeEventListener('context-request', answer);
  });
  // Chats that a server rendered have asked already. This has them ask again.
  for (const context of contexts)
    body.dispatchEvent(Object.assign(new Event('context-provider', { bubbles: true }), { context }));
}

/** Gives every `<copilot-chat>` in the page its options and a registry, which the `register…` functions fill. */
export function provideCopilotKit(options: AppOptions = {}): EnvironmentProviders {
  const create = (): Provider<AppOptions> =>
    new Provider({
      ...options,
      mcpApps: options.mcpApps ?? inject(MCP_APPS, { optional: true }) ?? undefined,
    });
  return makeEnvironmentProviders([
    { provide: PROVIDER, useFactory: create },
    provideEnvironmentInitializer(() => {
      if (inject(PLATFORM_ID) === 'browser') serve(inject(PROVIDER));
    }),
  ]);
}
