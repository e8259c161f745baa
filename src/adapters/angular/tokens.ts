import { InjectionToken } from '@angular/core';
import type { AngularProvider } from './angular-provider.js';

export const PROVIDER = new InjectionToken<AngularProvider>('provideCopilotKit()');

/** Present, and `true`, where `provideMCPApps()` is. */
export const MCP_APPS = new InjectionToken<boolean>('provideMCPApps()');
