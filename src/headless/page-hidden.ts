/**
 * Calls `listener` whenever the page goes out of sight or away, and returns a function that stops that. On a phone,
 * being hidden may be the last that a page hears. Node and React Native have no page.
 */
export function onPageHidden(listener: () => void): () => void {
  const page = globalThis.document as Document | undefined;
  const onChange = (): void => {
    if (page?.hidden) listener();
  };
  page?.addEventListener('visibilitychange', onChange);
  // A page that is closed in the background is hidden already.
  page?.defaultView?.addEventListener('pagehide', listener);
  return () => {
    page?.removeEventListener('visibilitychange', onChange);
    page?.defaultView?.removeEventListener('pagehide', listener);
  };
}
