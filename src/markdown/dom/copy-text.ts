import { LazyModule } from '../../util/lazy-module.js';

/** Copies through a selection. Only a page that has no Clipboard API, or may not use it, needs this. */
const fallback = new LazyModule(() => import('copy-to-clipboard'));

/** A browser lets a page copy only just after a click, so the fallback is fetched ahead where it is sure to be needed. */
export function prepareToCopy(): void {
  if (!navigator.clipboard) void fallback.load();
}

/** Resolves to whether the text was copied. */
export async function copyText(text: string): Promise<boolean> {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    const module = await fallback.load();
    return module ? module.default(text) : false;
  }
}
