// A browser has no native views, so the gallery runs the app through react-native-web.
import { createRoot } from 'react-dom/client';
import { App } from './app.js';

const root = createRoot(document.querySelector('main')!);
const page = document.documentElement;

/** The gallery's theme switch sets the page's `color-scheme`. */
function render(): void {
  const scheme = (['light', 'dark'] as const).find((name) => name === page.style.colorScheme);
  root.render(<App colorScheme={scheme} />);
}

new MutationObserver(render).observe(page, { attributeFilter: ['style'] });
render();
