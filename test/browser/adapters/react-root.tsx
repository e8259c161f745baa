import { StrictMode } from 'react';
import { flushSync } from 'react-dom';
import { createRoot } from 'react-dom/client';
import { afterTest, container } from './support.js';

/** Everything here renders under StrictMode. */
export function rootIn(parent = container()) {
  const root = createRoot(parent);
  afterTest(() => root.unmount());
  return async (tree) => flushSync(() => root.render(<StrictMode>{tree}</StrictMode>));
}
