// Turns a file into a content part. This module loads when the first file is attached.
import { toBase64 } from '@exodus/bytes/base64.js';
import { ChatError } from '../../protocol/problems.js';
import type { ContentPart } from '../../protocol/types.js';
import { nonEmpty } from '../../util/json.js';
import { isAccepted, typeOf } from './file-type.js';
import { MAX_FILE_BYTES } from './limits.js';
import {
  fileMessage,
  type fileMessages,
  type FileRules,
  type UploadContext,
  type UploadFunction,
} from './types.js';

type Source = Extract<ContentPart, { type: 'document' }>['source'] & { mimeType: string };

async function uploadFile(file: File, upload: UploadFunction, context: UploadContext): Promise<Source> {
  const type = typeOf(file);
  // A storage service keeps the type that it is sent. React Native's files are plain objects, and go as they are.
  const isMistyped = type !== file.type && file instanceof Blob;
  const typed = isMistyped ? new File([file], file.name, { type, lastModified: file.lastModified }) : file;
  const result = await upload(typed, context);
  if (!nonEmpty(result?.url)) throw new TypeError('upload() must resolve to an object with a url.');
  return { type: 'url', value: result.url, mimeType: nonEmpty(result.mimeType) ?? type };
}

async function readFile(file: File): Promise<Source> {
  const value = toBase64(new Uint8Array(await file.arrayBuffer()));
  return { type: 'data', value, mimeType: typeOf(file) };
}

/**
 * Uploads a file, or without `upload` reads it into the part.
 * A file that cannot be sent at all is a `ChatError`. Any other rejection is the upload's, and may be retried.
 */
export async function prepareFile(
  file: File,
  { accept = '', labels }: FileRules,
  upload: UploadFunction | undefined,
  context: UploadContext,
): Promise<ContentPart> {
  function refuse(reason: keyof typeof fileMessages, cause?: unknown): never {
    throw new ChatError('attachment-refused', fileMessage(reason, file.name, labels), cause);
  }
  if (!isAccepted(file, accept)) refuse('attachmentType');
  if (!upload && file.size > MAX_FILE_BYTES) refuse('attachmentSize');

  const source = upload
    ? await uploadFile(file, upload, context)
    : await readFile(file).catch((error: unknown) => refuse('attachmentUnreadable', error));
  const type = (['image', 'audio', 'video'] as const).find((kind) => source.mimeType.startsWith(`${kind}/`));
  return { type: type ?? 'document', source, metadata: { filename: file.name } };
}
