import type { JsonObject } from '../../util/json.js';
import { MAX_HEIGHT, type Sandbox } from '../sandbox/sandbox.js';
import type { DisplayMode } from './app-window.js';

/** What an app is told about its surroundings, with the chat's tokens under the names that MCP Apps gives them. */
export function hostContext(sandbox: Sandbox, displayMode: DisplayMode, locale?: string): JsonObject {
  const { scheme, font, colors } = sandbox.theme();
  const { clientWidth: width, clientHeight: height } = sandbox.frame;
  return {
    theme: scheme,
    styles: {
      variables: {
        '--color-background-primary': colors.background,
        '--color-background-secondary': colors.surface,
        '--color-text-primary': colors.text,
        '--color-text-secondary': colors.muted,
        '--color-text-danger': colors.danger,
        '--color-border-primary': colors.border,
        '--color-ring-primary': colors.accent,
        '--font-sans': font,
      },
    },
    displayMode,
    availableDisplayModes: ['inline', 'fullscreen'],
    containerDimensions: displayMode === 'fullscreen' ? { width, height } : { width, maxHeight: MAX_HEIGHT },
    locale: locale || document.documentElement.lang || navigator.language,
    timeZone: Intl.DateTimeFormat().resolvedOptions().timeZone,
    platform: 'web',
  };
}
