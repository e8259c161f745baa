/** The chat's tokens that a frame is told about. */
const COLORS = ['text', 'muted', 'background', 'surface', 'border', 'accent', 'on-accent', 'danger'] as const;

export interface Theme {
  scheme: 'light' | 'dark';
  direction: string;
  font: string;
  colors: Record<(typeof COLORS)[number], string>;
}

/**
 * Returns a function that reads the chat's tokens, because a frame does not inherit them.
 *
 * Each token is the colour of an invisible probe element with a short transition. `transitionend` therefore fires
 * whenever a token changes, whether the cause is the system's colour scheme, a class on the page or anything else.
 */
export function watchTheme(parent: ParentNode, onChange: () => void): () => Theme {
  const probes = parent.appendChild(document.createElement('div'));
  probes.style.cssText = 'position: absolute; visibility: hidden';
  probes.addEventListener('transitionend', onChange);

  const probe = (color: string): CSSStyleDeclaration => {
    const element = probes.appendChild(document.createElement('span'));
    element.style.cssText = `color: ${color}; transition: color 1ms`;
    return getComputedStyle(element);
  };
  const scheme = probe('light-dark(white, black)');
  const colors = COLORS.map((name) => [name, probe(`var(--_${name})`)] as const);

  return () => ({
    scheme: scheme.color === 'rgb(0, 0, 0)' ? 'dark' : 'light',
    direction: scheme.direction,
    font: scheme.fontFamily,
    colors: Object.fromEntries(colors.map(([name, style]) => [name, style.color])) as Theme['colors'],
  });
}
