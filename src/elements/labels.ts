import type { GenerativeLabels } from '../generative/options.js';
import { markdownLabels } from '../markdown/options.js';
import type { PartLabels } from './chat/part-labels.js';

/** The English for what any chat shows or speaks. Parts that load on need bring their own. */
export const defaultLabels = {
  ...markdownLabels,

  title: 'Assistant',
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
  regenerate: 'Regenerate',
  thumbsUp: 'Good reply',
  thumbsDown: 'Bad reply',

  error: 'Something went wrong',
  retry: 'Retry',
  dismiss: 'Dismiss',
  paused: 'The assistant has paused.',
  continue: 'Continue',
  notSaving: 'This conversation is not being saved.',
  loadFailed: 'Part of the chat could not be loaded. Check your connection and reload the page.',

  attach: 'Attach files',
  attachment: 'Attachment',

  replyStarted: 'The assistant is replying.',
  replyFinished: 'The reply is finished.',
  approvalNeeded: 'Approval needed.',
};

export type ChatLabels = typeof defaultLabels;

/** Every string that the chat shows or speaks. Those left out stay English. */
export type Labels = Partial<ChatLabels & PartLabels & GenerativeLabels>;
