import type { RunStep } from '../protocol/types.js';
import type { LineStatus } from './call-status.js';

/** How many of the steps that are over stay in the list. */
const MAX_PAST_STEPS = 3;

/** The steps that are running, among the last few that are over. */
export function shownSteps(steps: readonly RunStep[]): RunStep[] {
  const past = steps.filter(({ status }) => status !== 'running').slice(-MAX_PAST_STEPS);
  return steps.filter((step) => step.status === 'running' || past.includes(step));
}

export const statusOfStep = ({ status }: RunStep): LineStatus =>
  status === 'running' || status === 'complete' ? status : 'cancelled';
