import { useEffect, useLayoutEffect } from 'react';

/** React 18 warns about `useLayoutEffect` on a server. No effect runs there, so either hook will do. */
export const useIsomorphicLayoutEffect = typeof document === 'undefined' ? useEffect : useLayoutEffect;
