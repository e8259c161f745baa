import type { Theme } from '../sandbox/theme.js';
import { GUEST_SCRIPT } from './guest-script.js';

/** What the agent wrote. */
export interface Source {
  css: string;
  html: string;
  scripts: string[];
}

const BASE_STYLE = `
body { position: relative; box-sizing: border-box; margin: 0; padding: 2px; color: var(--chat-text);
  font: 15px/1.5 var(--chat-font); accent-color: var(--chat-accent) }
button, input, select, textarea { font: inherit }`;

function buildDocument({ css, html, scripts }: Source, theme: Theme, isPreview: boolean): string {
  // Escaping "<" keeps a "</script>" in the generated code from ending this script.
  const settings = JSON.stringify({ theme, css, scripts, isPreview }).replaceAll('<', '\\u003c');
  return `<!doctype html><style>${BASE_STYLE}</style><script>(${GUEST_SCRIPT})(${settings})</script>${html}`;
}

/** Returns a document that shows `source` and runs its scripts. */
export function finalDocument(source: Source, theme: Theme): string {
  return buildDocument(source, theme, false);
}

/** Returns an empty document for `preview` notifications to fill. No script can run in it after its own. */
export function previewDocument(theme: Theme): string {
  const html = `<meta http-equiv="Content-Security-Policy" content="script-src 'none'">`;
  return buildDocument({ css: '', html, scripts: [] }, theme, true);
}
