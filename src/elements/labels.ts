import type { GenerativeLabels } from '../generative/options.js';
import { markdownLabels } from '../markdown/options.js';

/** The English for every string that the chat shows or speaks. A word in braces is filled in. */
export const defaultLabels = {
  ...markdownLabels,

  title: 'Assistant',
  openChat: 'Open chat',
  closeChat: 'Close chat',
  transcript: 'Conversation',
  empty: 'How can I help?',
  scrollToEnd: 'Scroll to the latest message',

  input: 'Message',
  placeholder: 'Ask anything',
  send: 'Send',
  stop: 'Stop',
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

  toolPreparing: 'Preparing',
  toolRunning: 'Running',
  toolWaiting: 'Waiting',
  toolComplete: 'Done',
  toolFailed: 'Failed',
  toolCancelled: 'Cancelled',
  toolArguments: 'Arguments',
  toolResult: 'Result',

  interrupt: 'The assistant needs your answer to go on.',
  answer: 'Your answer',
  approve: 'Approve',
  decline: 'Decline',
  submit: 'Submit',
  cancel: 'Cancel',
  answered: 'Answered',
  expired: 'This request has expired.',
  invalidJson: 'Enter valid JSON.',

  error: 'Something went wrong',
  retry: 'Retry',
  dismiss: 'Dismiss',
  paused: 'The assistant has paused.',
  continue: 'Continue',
  notSaving: 'This conversation is not being saved.',
  loadFailed: 'Part of the chat could not be loaded. Check your connection and reload the page.',

  attach: 'Attach files',
  attachment: 'Attachment',
  removeAttachment: 'Remove {name}',
  attachmentType: '{name} is not an accepted type of file.',
  attachmentSize: '{name} is larger than 20 MiB.',
  attachmentUnreadable: '{name} could not be read.',

  threads: 'Conversations',
  newThread: 'New conversation',
  noThreads: 'No conversations yet.',
  untitledThread: 'Untitled',
  deleteThread: 'Delete {name}',
  confirmDelete: 'Delete',

  replyStarted: 'The assistant is replying.',
  replyFinished: 'The reply is finished.',
  approvalNeeded: 'Approval needed.',
};

export type ChatLabels = typeof defaultLabels;

/** Every string that the chat shows or speaks. Those left out stay English. */
export type Labels = Partial<ChatLabels & GenerativeLabels>;

export const withName = (label: string, name: string): string => label.replaceAll('{name}', () => name);
