import { safeLink } from '../markdown/urls.js';

/** Opens a link from the agent or an app, if its scheme is one that replies may use. Returns whether it did. */
export function openLink(url: string): boolean {
  if (!safeLink(url)) return false;
  open(url, '_blank', 'noopener,noreferrer');
  return true;
}
