import type { ChatLabels } from '../labels.js';

/** The English for the parts that load on need. */
const partLabels = {
  openChat: 'Open chat',
  closeChat: 'Close chat',

  resend: 'Save and resend',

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
};

export type PartLabels = typeof partLabels;
export type AllLabels = ChatLabels & PartLabels;

/** A chat's labels, which hold all that the page gave, with English for the rest. */
export const withPartLabels = (labels: ChatLabels): AllLabels => ({ ...partLabels, ...labels });

export const withName = (label: string, name: string): string => label.replaceAll('{name}', () => name);
