/** The words of the built-in tool card. */
export const cardLabels = {
  toolPreparing: 'Preparing',
  toolRunning: 'Running',
  toolWaiting: 'Waiting',
  toolComplete: 'Done',
  toolFailed: 'Failed',
  toolCancelled: 'Cancelled',
  declined: 'Declined',
  toolExpired: 'Expired',
  toolOutcomeUnknown: 'Outcome unknown',
  toolArguments: 'Arguments',
  toolResult: 'Result',
  toolProgress: 'Progress',
  toolShowMore: 'Show more',
};

export type CardLabels = typeof cardLabels;
