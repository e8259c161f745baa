/** The chat's name, and what it announces to screen readers. */
export const chatLabels = {
  title: 'Assistant',
  loadFailed: 'Part of the chat could not be loaded. Check your connection.',
  replyStarted: 'The assistant is replying.',
  replyFinished: 'The reply is finished.',
  approvalNeeded: 'Approval needed.',
};
