/** The words of the composer. */
export const composerLabels = {
  input: 'Message',
  placeholder: 'Ask anything',
  send: 'Send',
  stop: 'Stop',
};
