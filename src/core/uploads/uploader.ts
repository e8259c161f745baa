import { ChatError, messageOf, type Report } from '../../protocol/problems.js';
import type { ContentPart } from '../../protocol/types.js';
import { newId } from '../../util/ids.js';
import { loadOnce } from '../../util/load-once.js';
import { contentOf } from '../content.js';
import type { Thread } from '../threads/thread.js';
import { contentsOf, firstOverLimit } from './limits.js';
import { fileMessage, type FileRules, type UploadFunction } from './types.js';

/** All files wait for one import, so their uploads start in the order in which they were attached. */
const loadPrepareFile = loadOnce(() => import('./prepare-file.js'));

/** One attached file, until it is ready or gone. */
interface Job {
  id: string;
  file: File;
  rules: FileRules;
  thread: Thread;
  /** Each attempt has its own. */
  abort?: AbortController;
  /** Why the last attempt failed. */
  error?: unknown;
}

/** Reads or uploads the files of all the threads of one conversation. A file goes on when its thread is left. */
export class Uploader {
  readonly #jobs = new Set<Job>();

  constructor(
    private readonly uploadFunction: () => UploadFunction | undefined,
    private readonly report: Report,
  ) {}

  /** Resolves when each file is ready, refused, removed or has failed: to `true` if all of them are ready. */
  async attach(thread: Thread, given: Iterable<File>, rules: FileRules): Promise<boolean> {
    const files = Array.from(given ?? []);
    if (!given?.[Symbol.iterator] || files.some((file) => typeof file?.name !== 'string')) {
      throw new TypeError('attach() takes a list of files.');
    }
    const results = await Promise.all(files.map((file) => this.#add({ id: newId(), file, rules, thread })));
    return results.every(Boolean);
  }

  /** Aborts the files of one thread, or of all. */
  abort(threadId?: string): void {
    for (const job of this.#jobs) if (threadId === undefined || job.thread.id === threadId) this.#remove(job);
  }

  /** A message was sent with a file whose upload had already failed. It returns to the composer. */
  reportAgain(uploadId: string): void {
    for (const job of this.#jobs) if (job.id === uploadId) this.#fail(job, job.error);
  }

  /** A new thread takes over the draft of one that has no message, and so its files too. */
  followDraft(thread: Thread): void {
    for (const job of this.#jobs) if (thread.files.find(job.id)) job.thread = thread;
  }

  #add(job: Job): Promise<boolean> {
    const retry = (): void => {
      if (job.thread.files.find(job.id)?.error === undefined) return;
      job.thread.files.update(job.id, { progress: 0, error: undefined });
      void this.#attempt(job);
    };
    this.#jobs.add(job);
    job.thread.files.add({
      id: job.id,
      name: job.file.name,
      progress: 0,
      retry,
      remove: () => this.#remove(job),
    });
    return this.#attempt(job);
  }

  #remove(job: Job): void {
    if (!this.#jobs.delete(job)) return;
    job.thread.files.remove(job.id);
    job.abort?.abort();
  }

  async #attempt(job: Job): Promise<boolean> {
    const abort = new AbortController();
    job.abort = abort;
    const isCurrent = (): boolean => this.#jobs.has(job) && job.abort === abort;
    const onProgress = (fraction: number): void => {
      if (!isCurrent() || !Number.isFinite(fraction)) return;
      job.thread.files.update(job.id, { progress: Math.min(1, Math.max(0, fraction)) });
    };
    try {
      const { prepareFile } = await loadPrepareFile();
      if (!isCurrent()) return false;
      const part = await prepareFile(job.file, job.rules, this.uploadFunction(), {
        signal: abort.signal,
        onProgress,
      });
      if (!isCurrent()) return false;
      this.#complete(job, part);
      return true;
    } catch (error) {
      if (isCurrent()) this.#fail(job, error);
      return false;
    }
  }

  #complete(job: Job, part: ContentPart): void {
    const { transcript, draft, files } = job.thread;
    if (firstOverLimit([...contentsOf(transcript.entries), contentOf(draft.valueWithQueue)], [part])) {
      throw new ChatError(
        'attachment-refused',
        fileMessage('attachmentTotal', job.file.name, job.rules.labels),
      );
    }
    this.#jobs.delete(job);
    files.complete(job.id, part);
  }

  #fail(job: Job, error: unknown): void {
    if (error instanceof ChatError && error.code === 'attachment-refused') {
      this.#remove(job);
      this.report(error.code, error.message, error.cause);
      return;
    }
    const message = fileMessage('uploadFailed', job.file.name, job.rules.labels);
    job.abort = undefined;
    job.error = error;
    job.thread.files.fail(job.id, messageOf(error) || message);
    this.report('upload-failed', message, error);
  }
}
