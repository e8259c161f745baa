/** The words around messages, and on their buttons. */
export const transcriptLabels = {
  transcript: 'Conversation',
  empty: 'How can I help?',
  scrollToEnd: 'Scroll to the latest message',
  queued: 'Queued',
  user: 'You',
  assistant: 'Assistant',
  thinking: 'Thinking…',
  reasoning: 'Reasoning',
  cutOff: 'This reply was interrupted.',
  copy: 'Copy message',
  copyFailed: 'The browser did not allow copying.',
  edit: 'Edit message',
  resend: 'Save and resend',
  regenerate: 'Regenerate',
  thumbsUp: 'Good reply',
  thumbsDown: 'Bad reply',
};
