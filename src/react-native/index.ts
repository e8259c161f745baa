import type { ReactElement } from 'react';
import type { Untyped } from '../adapter/interrupts.js';
import { type InterruptConfig, useInterrupt as useInterruptAnywhere } from '../react/use-interrupt.js';

export * from '../react/headless.js';
export { CopilotKitProvider } from '../react/provider.js';

/** Returns the card of the first open interrupt, as there is no chat to draw it in. */
export function useInterrupt<Value = Untyped, Result = Untyped>(
  config: InterruptConfig<Value, Result>,
  deps?: readonly unknown[],
): ReactElement | null {
  return useInterruptAnywhere({ ...config, renderInChat: false }, deps);
}
