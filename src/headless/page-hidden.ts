/**
 * Calls `listener` whenever the page goes out of sight, and returns a function that stops that. A page that is
 * closed is hidden first, and on a phone that may be the last that it hears. Node and React Native have no page.
 */
export function onPageHidden(listener: () => void): () => void {
  const page = globalThis.document as Document | undefined;
  const onChange = (): void => {
    if (page?.hidden) listener();
  };
  page?.addEventListener('visibilitychange', onChange);
  return () => page?.removeEventListener('visibilitychange', onChange);
}
