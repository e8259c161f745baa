// A chat finds its injector through `getDebugNode`, which must also work without Angular's development mode.
import '@angular/compiler';
import { enableProdMode, provideZonelessChangeDetection } from '@angular/core';
import { bootstrapWith } from './angular-app.js';
import { providersSuite } from './angular-injectors-suite.js';

enableProdMode();

describe('Angular in production mode', () => providersSuite(bootstrapWith(provideZonelessChangeDetection)));
