import type { Interrupt } from './types.js';

/** Whether the time for answering an interrupt is over. */
export const isExpired = ({ expiresAt }: Interrupt): boolean => Date.parse(expiresAt ?? '') <= Date.now();
