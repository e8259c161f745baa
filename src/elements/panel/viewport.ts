/**
 * Tells a fixed panel how much of the window a phone's keyboard covers, until the returned function is called.
 * Pinch zoom shrinks the visual viewport too, and is ignored.
 */
export function avoidKeyboard(panel: HTMLElement): () => void {
  const viewport = window.visualViewport;
  const measure = (): void => {
    if (!viewport || viewport.scale > 1.01) return;
    const below = Math.max(0, innerHeight - viewport.height - viewport.offsetTop);
    panel.style.setProperty('--_above', `${viewport.offsetTop}px`);
    panel.style.setProperty('--_below', `${below}px`);
  };
  const listening = new AbortController();
  for (const type of ['resize', 'scroll'])
    viewport?.addEventListener(type, measure, { signal: listening.signal });
  measure();
  return () => listening.abort();
}
