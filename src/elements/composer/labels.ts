/** The words of the composer. */
export const composerLabels = {
  input: 'Message',
  placeholder: 'Ask anything',
  triggerList: 'Choices',
  send: 'Send',
  stop: 'Stop',
};
