// Elements ask for their provider with a Lit context request. This answers it from Angular's injectors.
import { getDebugNode } from '@angular/core';
import type { Context, ContextEvent } from '@lit/context';
import type { CopilotChat } from '../../elements/chat/chat.js';
import { providerContext, registryContext } from '../../elements/context.js';
import type { AngularProvider } from './angular-provider.js';
import { attachChat } from './chat-attachment.js';
import { PROVIDER } from './tokens.js';

type ContextRequest = ContextEvent<Context<unknown, unknown>>;

const CONTEXTS: unknown[] = [providerContext, registryContext];

/** The providers of the page's applications and routes. The newest serves the elements that no injector does. */
const fallbacks: AngularProvider[] = [];

/** The request of each chat that has a provider from here, with that provider. */
const answered = new Map<ContextRequest, AngularProvider>();

function parentOf(element: Element): Element | undefined {
  return element.parentElement ?? (element.parentNode as ShadowRoot | null)?.host;
}

/**
 * The provider that `inject` would give at this element. `getDebugNode` is Angular's public way from a node to its
 * injector, in production builds too. An element that Angular is still creating has none yet, so its ancestors are asked.
 */
function providerAt(element: Element): AngularProvider | undefined {
  for (let node: Element | undefined = element; node; node = parentOf(node)) {
    const provider = injectProviderAt(node);
    if (provider) return provider;
  }
  return fallbacks.at(-1);
}

function injectProviderAt(element: Element): AngularProvider | null | undefined {
  try {
    return getDebugNode(element)?.injector.get(PROVIDER, null);
  } catch {
    return undefined; // Its injector has been destroyed.
  }
}

function answerChat(request: ContextRequest, chat: CopilotChat, provider: AngularProvider): void {
  const detach = attachChat(chat, provider);
  request.callback(provider, () => {
    answered.delete(request);
    detach();
  });
  // The callback has just undone any earlier answer, so this one is noted after it.
  answered.set(request, provider);
}

function onContextRequest(request: ContextRequest): void {
  if (!CONTEXTS.includes(request.context)) return;
  const provider = providerAt(request.contextTarget);
  if (!provider) return;
  request.stopPropagation();
  if (request.context === registryContext) request.callback(provider.registry);
  else answerChat(request, request.contextTarget as CopilotChat, provider);
}

/** Answers the requests that no element has answered. A second call adds no second listener. */
export function listenForRequests(): void {
  // The document's root element holds on to unanswered requests, so this listens just below it.
  globalThis.document?.body?.addEventListener('context-request', onContextRequest);
}

/** Lets a provider serve the elements that no injector does, until the returned function is called. */
export function addFallback(provider: AngularProvider): () => void {
  fallbacks.push(provider);
  return () => void fallbacks.splice(fallbacks.indexOf(provider), 1);
}

/** Makes the elements whose requests went unanswered repeat them. Server-rendered ones ask before Angular starts. */
export function repeatRequests(): void {
  for (const context of CONTEXTS)
    document.body.dispatchEvent(Object.assign(new Event('context-provider', { bubbles: true }), { context }));
}

/** Moves each chat to its nearest provider. A server-rendered chat is in the page before its route's injector exists. */
export function reassignChats(): void {
  for (const [request, current] of [...answered]) {
    const chat = request.contextTarget as CopilotChat;
    const nearest = injectProviderAt(chat);
    if (nearest && nearest !== current) answerChat(request, chat, nearest);
  }
}
