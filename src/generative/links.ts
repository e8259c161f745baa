import { safeLink } from '../markdown/urls.js';

/** Opens a link that the agent or an app chose, if a reply could have held it. Tells whether it did. */
export function openLink(url: string): boolean {
  if (!safeLink(url)) return false;
  open(url, '_blank', 'noopener,noreferrer');
  return true;
}
