import type { Interrupt } from './types.js';

/** Whether an interrupt has LangGraph's older form, which carries its question in `metadata.value`. */
export const isLegacyInterrupt = ({ reason }: Interrupt): boolean => reason === 'on_interrupt';

/** Whether the time for answering an interrupt is over. */
export const isExpired = ({ expiresAt }: Interrupt): boolean => Date.parse(expiresAt ?? '') <= Date.now();
