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
import { bindConversation } from '../shared/chat-binding.js';
import type { AppOptions, ChatOptions } from '../shared/chat-types.js';
import { INHERITED_NAMES, withInheritedOptions } from '../shared/inherited-options.js';
import { Provider } from '../../headless/provider.js';
import type { CopilotChat } from '../../elements/chat/chat.js';
import { providerContext, registryContext } from '../../elements/context.js';
import { VIEW_OPTIONS } from '../../elements/options.js';
import { MCP_APPS, PROVIDER } from './tokens.js';

/** The inheritable options that a template has set on a chat, as an attribute or a property. */
function ownOptionsOf(chat: CopilotChat): ChatOptions {
  const names = INHERITED_NAMES.filter((name) => {
    const attribute = VIEW_OPTIONS[name];
    const isDefault = !chat[name] || (name === 'layout' && chat.layout === 'inline');
    return !isDefault || (attribute && chat.hasAttribute(attribute));
  });
  return Object.fromEntries(names.map((name) => [name, chat[name]]));
}

/** Binds a chat that has just been connected to the provider, and returns a function that unbinds it. */
function bindChat(chat: CopilotChat, provider: Provider<AppOptions>, injector: Injector): () => void {
  let release: (() => void) | undefined;
  let boundAgentId: string | undefined;

  function bind(): void {
    release?.();
    boundAgentId = chat.agentId;
    release = bindConversation(chat, provider);
  }

  /** A chat whose run has already started keeps the conversation in which it started. */
  function bindUnlessRunning(): void {
    if (chat.provider !== provider) return;
    if (chat.status !== 'running' || chat.conversation === provider.conversation(chat.agentId)) bind();
  }

  const controller = {
    hostUpdate() {
      if (release && chat.agentId !== boundAgentId) bind();
    },
  };

  if (!chat.provider) Object.assign(chat, withInheritedOptions(ownOptionsOf(chat), provider.options));
  chat.addController(controller);
  // Angular connects an element before it sets its bindings, and one of those may be `agentId`.
  const pending = afterNextRender(bindUnlessRunning, { injector });
  return () => {
    pending.destroy();
    chat.removeController(controller);
    release?.();
  };
}

/** The providers that are alive in this page. Only the newest one answers context requests. */
const activeProviders: Provider<AppOptions>[] = [];

/** Answers the Lit context requests that no element has answered, until the injector is destroyed. */
function answerContextRequests(provider: Provider<AppOptions>): void {
  const { body } = inject(DOCUMENT);
  const injector = inject(Injector);
  const contexts: unknown[] = [providerContext, registryContext];

  function answer(event: ContextEvent<Context<unknown, unknown>>): void {
    if (provider !== activeProviders.at(-1) || !contexts.includes(event.context)) return;
    event.stopPropagation();
    if (event.context === registryContext) event.callback(provider.registry);
    else event.callback(provider, bindChat(event.contextTarget as CopilotChat, provider, injector));
  }

  activeProviders.push(provider);
  body.addEventListener('context-request', answer);
  inject(DestroyRef).onDestroy(() => {
    activeProviders.splice(activeProviders.indexOf(provider), 1);
    body.removeEventListener('context-request', answer);
  });
  // Server-rendered chats made their requests before now. This event makes them repeat those requests.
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
      if (inject(PLATFORM_ID) === 'browser') answerContextRequests(inject(PROVIDER));
    }),
  ]);
}
