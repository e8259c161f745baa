import { InjectionToken } from '@angular/core';
import type { Provider } from '../../headless/provider.js';

export const PROVIDER = new InjectionToken<Provider>('provideCopilotKit()');

/** Present, and `true`, where `provideMCPApps()` is. */
export const MCP_APPS = new InjectionToken<boolean>('provideMCPApps()');
