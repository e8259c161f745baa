import { afterNextRender } from '@angular/core';
import { bindConversation } from '../shared/chat-binding.js';
import type { AppOptions, ChatOptions } from '../shared/chat-types.js';
import { INHERITED_NAMES, withInheritedOptions } from '../shared/inherited-options.js';
import type { CopilotChat } from '../../elements/chat/chat.js';
import { VIEW_OPTIONS } from '../../elements/options.js';
import { AngularProvider } from './angular-provider.js';

/** The inheritable options that a template has set on a chat, as an attribute or a property. */
function ownOptionsOf(chat: CopilotChat, inherited: AppOptions): ChatOptions {
  const names = INHERITED_NAMES.filter((name) => {
    const attribute = VIEW_OPTIONS[name];
    if (attribute && chat.hasAttribute(attribute)) return true;
    const isDefault = !chat[name] || (name === 'layout' && chat.layout === 'inline');
    return !isDefault && chat[name] !== inherited[name];
  });
  return Object.fromEntries(names.map((name) => [name, chat[name]]));
}

/** Gives a chat the provider's options, in place of those that it had from another provider. */
function inheritOptions(chat: CopilotChat, provider: AngularProvider): void {
  const inherited = chat.provider instanceof AngularProvider ? chat.provider.options : {};
  const dropped = INHERITED_NAMES.filter((name) => inherited[name] !== undefined);
  const cleared = Object.fromEntries(dropped.map((name) => [name, undefined]));
  Object.assign(chat, cleared, withInheritedOptions(ownOptionsOf(chat, inherited), provider.options));
}

/** Binds a connected chat to a provider, and returns a function that unbinds it. */
export function attachChat(chat: CopilotChat, provider: AngularProvider): () => void {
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

  const previous = chat.provider;
  const changesProvider = previous instanceof AngularProvider && previous !== provider;
  if (!previous || changesProvider) inheritOptions(chat, provider);
  if (changesProvider) chat.provider = provider;
  chat.addController(controller);
  // Angular connects an element before it sets its bindings, and one of those may be `agentId`.
  const pending = afterNextRender(bindUnlessRunning, { injector: provider.injector });
  return () => {
    pending.destroy();
    chat.removeController(controller);
    release?.();
  };
}
