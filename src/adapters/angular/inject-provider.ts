import { assertInInjectionContext, inject } from '@angular/core';
import type { AngularProvider } from './angular-provider.js';
import { PROVIDER } from './tokens.js';

/** The nearest provider. `caller` is the public function that the errors name. */
export function injectProvider(caller: string): AngularProvider {
  try {
    assertInInjectionContext(injectProvider);
  } catch (cause) {
    const remedy = 'Call it in a constructor or a field initializer, or wrap it in runInInjectionContext().';
    throw new Error(`${caller} needs an injection context. ${remedy}`, { cause });
  }
  const provider = inject(PROVIDER, { optional: true });
  if (!provider)
    throw new Error(`${caller} needs a provider. Add provideCopilotKit() to the application's providers.`);
  return provider;
}
