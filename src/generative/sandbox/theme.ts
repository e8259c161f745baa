/** The chat's tokens that a frame is told about. */
const COLORS = ['text', 'muted', 'background', 'surface', 'border', 'accent', 'on-accent', 'danger'] as const;

export interface Theme {
  scheme: 'light' | 'dark';
  direction: string;
  font: string;
  colors: Record<(typeof COLORS)[number], string>;
}

/**
 * Resolves the chat's tokens for a frame, which inherits none. Each is the colour of an invisible probe whose
 * transition ends whenever it changes, so one listener hears of the system's scheme, a class on the page and all else.
 */
export function watchTheme(root: ShadowRoot, onChange: () => void): () => Theme {
  const probes = root.appendChild(document.createElement('div'));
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
