import { ChatError, messageOf } from '../../protocol/problems.js';

/** The error for a thread that could not be read from the host's store. */
export const loadFailure = (cause: unknown): ChatError =>
  new ChatError('storage-failed', `The conversation could not be loaded: ${messageOf(cause)}`, cause);
