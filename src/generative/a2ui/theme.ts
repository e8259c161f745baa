import { isObject } from '../../util/json.js';
import type { A2UIOptions } from '../options.js';
import { asText } from '../text.js';

/** Sets a surface's custom properties. The host's theme wins over the agent's, and that over the chat's tokens. */
export function applyTheme(
  { style }: HTMLElement,
  hostTheme: A2UIOptions['theme'],
  agentTheme: unknown,
): void {
  const { primaryColor, ...properties } = hostTheme ?? {};
  const agentColor = isObject(agentTheme) ? asText(agentTheme.primaryColor) : '';
  const primary = primaryColor ?? /^#[\da-f]{6}$/i.exec(agentColor)?.[0];
  style.cssText = '';
  if (primary) {
    style.setProperty('--a2ui-color-primary', primary);
    // This gives black on a light colour, and white on a dark one.
    style.setProperty('--a2ui-color-on-primary', `oklch(from ${primary} clamp(0, (0.6 - l) * 1000, 1) 0 0)`);
  }
  for (const [name, value] of Object.entries(properties)) {
    if (name.startsWith('--')) style.setProperty(name, value);
  }
}
