import { type EnvironmentProviders, makeEnvironmentProviders } from '@angular/core';
import { MCP_APPS } from './tokens.js';

/** Turns MCP Apps on. It goes beside `provideCopilotKit()`, before or after it. */
export function provideMCPApps(): EnvironmentProviders {
  return makeEnvironmentProviders([{ provide: MCP_APPS, useValue: true }]);
}
