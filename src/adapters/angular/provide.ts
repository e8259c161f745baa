import {
  afterNextRender,
  DestroyRef,
  ENVIRONMENT_INITIALIZER,
  type EnvironmentProviders,
  inject,
  type Provider,
} from '@angular/core';
import type { AppOptions } from '../shared/chat-types.js';
import { AngularProvider } from './angular-provider.js';
import { addFallback, listenForRequests, reassignChats, repeatRequests } from './context-bridge.js';
import { MCP_APPS, PROVIDER } from './tokens.js';

function createProvider(options: AppOptions): AngularProvider {
  const mcpApps = options.mcpApps ?? inject(MCP_APPS, { optional: true }) ?? undefined;
  const provider = new AngularProvider({ ...options, mcpApps });
  afterNextRender(() => {
    listenForRequests();
    repeatRequests();
    reassignChats();
  });
  return provider;
}

/** Runs when an application's or a route's injector is created. A component's injector has no such moment. */
function initializeEnvironment(): void {
  const provider = inject(PROVIDER);
  if (!provider.isInBrowser) return;
  inject(DestroyRef).onDestroy(addFallback(provider));
  listenForRequests();
  repeatRequests();
}

/**
 * Gives options and a registry, which the `register…` functions fill, to every `<copilot-chat>` under an injector.
 * It goes into the `providers` of an application, a route or a component. A chat uses the nearest.
 */
export function provideCopilotKit(options: AppOptions = {}): EnvironmentProviders & Provider[] {
  // A component's provider is created only when it is asked for, and a chat may be the first to ask.
  listenForRequests();
  const providers: Provider[] = [
    { provide: PROVIDER, useFactory: () => createProvider(options) },
    // A component would refuse `provideEnvironmentInitializer`. It ignores the token that stands behind it.
    { provide: ENVIRONMENT_INITIALIZER, multi: true, useValue: initializeEnvironment },
  ];
  return providers as EnvironmentProviders & Provider[];
}
