/** What an upload function gets besides the file. */
export interface UploadContext {
  /** Aborts when the file is removed, its thread is deleted, or the user changes. */
  signal: AbortSignal;
  /** Takes the part of the file that has been sent, from 0 to 1. */
  onProgress(fraction: number): void;
}

/** Puts a file into the host's storage, and resolves to where the agent can fetch it. */
export type UploadFunction = (
  file: File,
  context: UploadContext,
) => Promise<{ url: string; mimeType?: string }>;

/** A file that was attached and is not ready: it is being read or uploaded, or its upload failed. */
export interface Upload {
  readonly id: string;
  readonly name: string;
  /** From 0 to 1. */
  readonly progress: number;
  /** Why the upload failed. */
  readonly error?: string;
  /** Starts an upload that failed again. */
  readonly retry: () => void;
  /** Aborts the upload, and takes the file away. */
  readonly remove: () => void;
  /** @internal The id of the queued message that waits for the file. Without one, the file is in the composer. */
  readonly messageId?: string;
}

/** Why a file cannot be sent. `{name}` stands for the file's name. */
export const fileMessages = {
  attachmentType: '{name} is not an accepted type of file.',
  attachmentSize: '{name} is larger than 20 MiB.',
  attachmentTotal: '{name} does not fit. The files of one conversation may have 42 MiB in all.',
  attachmentUnreadable: '{name} could not be read.',
  uploadFailed: '{name} could not be uploaded.',
};

/** What a view may say about the files that it attaches. */
export interface FileRules {
  /** The types that are allowed, written like the `accept` of a file input. */
  accept?: string;
  labels?: typeof fileMessages;
}

export const fileMessage = (key: keyof typeof fileMessages, name: string, labels = fileMessages): string =>
  labels[key].replaceAll('{name}', () => name);
