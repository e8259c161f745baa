import type { NextRequest } from 'next/server';
import * as z from 'zod';
import type { User } from '@/lib/users';
import { currentUser } from './session';

export const refuse = (status: number, error: string) => Response.json({ error }, { status });

export const threadId = z.string().regex(/^[\w-]{1,100}$/);

export async function readJson<Body>(request: Request, schema: z.ZodType<Body>): Promise<Body> {
  // The schema reports a body that is not JSON as missing.
  return schema.parse(await request.json().catch(() => undefined));
}

type Handler<Params> = (request: NextRequest, user: User, params: Params) => Promise<Response>;

/** Makes a route that only a signed-in user can call. Input that fails a schema is answered with 400. */
export function userRoute<Params>(handler: Handler<Params>) {
  return async (request: NextRequest, context: { params: Promise<Params> }): Promise<Response> => {
    // SameSite still lets a page on another port or subdomain send the cookie.
    const site = request.headers.get('sec-fetch-site') ?? 'same-origin';
    if (request.method !== 'GET' && site !== 'same-origin')
      return refuse(403, 'Only this app may call this.');

    const user = await currentUser();
    if (!user) return refuse(401, 'You are signed out. Reload the page to sign in.');
    try {
      return await handler(request, user, await context.params);
    } catch (error) {
      if (error instanceof z.ZodError) return refuse(400, z.prettifyError(error));
      throw error;
    }
  };
}
