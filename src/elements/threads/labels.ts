/** The words of the thread list. `{name}` stands for a thread's title. */
export const threadLabels = {
  threads: 'Conversations',
  newThread: 'New conversation',
  noThreads: 'No conversations yet.',
  untitledThread: 'Untitled',
  searchThreads: 'Search conversations',
  noThreadsFound: 'Nothing matches your search.',
  loadingThreads: 'Loading…',
  moreThreads: 'Show more',
  threadsFailed: 'The conversations could not be loaded.',
  threadsToday: 'Today',
  threadsYesterday: 'Yesterday',
  threadsLastWeek: 'Previous 7 days',
  threadsLastMonth: 'Previous 30 days',
  renameThread: 'Rename {name}',
  threadTitle: 'Title',
  renameFailed: 'The conversation could not be renamed.',
  deleteThread: 'Delete {name}',
  confirmDelete: 'Delete',
  deleteFailed: 'The conversation could not be deleted.',
};

export type ThreadLabels = typeof threadLabels;
