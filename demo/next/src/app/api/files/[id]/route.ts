import { readFile } from '@/server/files';
import { refuse, userRoute } from '@/server/route';

export const GET = userRoute<{ id: string }>(async (_request, user, { id }) => {
  const file = await readFile(user.id, id);
  if (!file) return refuse(404, 'There is no such file.');
  return new Response(file.data, {
    headers: {
      'content-type': file.mediaType,
      // The type is only the uploader's word. These keep a browser from running the file as a page.
      'x-content-type-options': 'nosniff',
      'content-security-policy': "default-src 'none'; sandbox",
      'content-disposition': file.mediaType.startsWith('image/') ? 'inline' : 'attachment',
      'cache-control': 'private, no-store',
    },
  });
});
