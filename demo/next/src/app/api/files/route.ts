import { FILE_TYPES, MAX_FILE_BYTES } from '@/lib/files';
import { saveFile } from '@/server/files';
import { refuse, userRoute } from '@/server/route';

export const POST = userRoute(async (request, user) => {
  const mediaType = request.headers.get('content-type') ?? '';
  if (!FILE_TYPES.includes(mediaType)) return refuse(415, 'Attach a CSV, text, PNG, JPEG or PDF file.');

  // Node reads no more of a body than its declared length.
  const length = request.headers.get('content-length');
  if (length === null) return refuse(411, 'The request must declare its length.');
  if (Number(length) > MAX_FILE_BYTES)
    return refuse(413, `A file can be ${MAX_FILE_BYTES / 1e6} MB at most.`);

  const data = new Uint8Array(await request.arrayBuffer());
  return Response.json({ url: await saveFile(user.id, { mediaType, data }) }, { status: 201 });
});
