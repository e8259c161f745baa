/** The words of failures and pauses. */
export const noticeLabels = {
  error: 'Something went wrong',
  retry: 'Retry',
  retryWhen: 'You can try again {when}.',
  reconnecting: 'The connection was lost. Reconnecting…',
  stillWaiting: 'Still waiting for the assistant…',
  paused: 'The assistant has paused.',
  continue: 'Continue',
  threadDeleted: 'This conversation was deleted elsewhere. Nothing more is saved.',
  notSaving: 'This conversation is not being saved.',
};
