/** The words of the thread list. `{name}` stands for a thread's title. */
export const threadLabels = {
  threads: 'Conversations',
  newThread: 'New conversation',
  noThreads: 'No conversations yet.',
  untitledThread: 'Untitled',
  deleteThread: 'Delete {name}',
  confirmDelete: 'Delete',
};

export type ThreadLabels = typeof threadLabels;
