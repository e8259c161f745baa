import { DestroyRef, inject, Injector, PLATFORM_ID } from '@angular/core';
import { AppProvider } from '../shared/app-provider.js';
import type { AppOptions } from '../shared/chat-types.js';

/** The provider of one injector. Create it in that injector's context. */
export class AngularProvider extends AppProvider {
  declare options: AppOptions;
  readonly injector = inject(Injector);
  readonly isInBrowser = inject(PLATFORM_ID) === 'browser';

  constructor(options: AppOptions) {
    super(options);
    inject(DestroyRef).onDestroy(() => this.release());
  }
}
