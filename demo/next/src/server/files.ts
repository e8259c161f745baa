import type { FileUIPart, TextUIPart, UIMessage } from 'ai';
import * as z from 'zod';
import { query } from './database';

interface StoredFile {
  mediaType: string;
  data: Uint8Array<ArrayBuffer>;
}

/** Gives the file's URL. */
export async function saveFile(userId: string, { mediaType, data }: StoredFile): Promise<string> {
  const [{ id }] = await query<{ id: string }>(
    'insert into files (user_id, media_type, data) values ($1, $2, $3) returning id',
    userId,
    mediaType,
    data,
  );
  return `/api/files/${id}`;
}

export async function readFile(userId: string, id: string | undefined): Promise<StoredFile | undefined> {
  if (!z.uuid().safeParse(id).success) return undefined;
  const [file] = await query<StoredFile>(
    'select media_type as "mediaType", data from files where user_id = $1 and id = $2',
    userId,
    id,
  );
  return file;
}

async function inlineFile(userId: string, { url, filename }: FileUIPart): Promise<FileUIPart | TextUIPart> {
  const file = await readFile(userId, /\/api\/files\/([^/]+)$/.exec(url)?.[1]);
  const name = JSON.stringify(filename ?? 'file');
  if (!file) return { type: 'text', text: `The attachment ${name} is not available.` };

  const { mediaType } = file;
  const bytes = Buffer.from(file.data);
  if (mediaType.startsWith('text/')) return { type: 'text', text: `The attachment ${name} holds:\n${bytes}` };
  return { type: 'file', filename, mediaType, url: `data:${mediaType};base64,${bytes.toString('base64')}` };
}

/**
 * Replaces each file's URL by its content. The AI SDK would otherwise fetch whatever address the browser sent.
 * Here a URL only names a row, which must be the user's own.
 */
export async function inlineFiles(userId: string, message: UIMessage): Promise<UIMessage> {
  const parts = message.parts.map((part) => (part.type === 'file' ? inlineFile(userId, part) : part));
  return { ...message, parts: await Promise.all(parts) };
}
