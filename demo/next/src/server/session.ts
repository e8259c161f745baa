import { jwtVerify, SignJWT } from 'jose';
import { cookies, headers } from 'next/headers';
import { USERS, type User } from '@/lib/users';
import { getSecret } from './secrets';

const COOKIE = 'session';
const LIFETIME_SECONDS = 7 * 24 * 60 * 60;

const signingKey = async () => new TextEncoder().encode(await getSecret('session'));

export async function startSession(user: User): Promise<void> {
  const token = await new SignJWT()
    .setProtectedHeader({ alg: 'HS256' })
    .setSubject(user.id)
    .setExpirationTime(`${LIFETIME_SECONDS}s`)
    .sign(await signingKey());
  const secure = (await headers()).get('x-forwarded-proto') === 'https';
  (await cookies()).set(COOKIE, token, { httpOnly: true, sameSite: 'lax', secure, maxAge: LIFETIME_SECONDS });
}

export async function endSession(): Promise<void> {
  (await cookies()).delete(COOKIE);
}

/** Gives `undefined` if the cookie is missing, has expired or was not signed by this app. */
export async function currentUser(): Promise<User | undefined> {
  const token = (await cookies()).get(COOKIE)?.value;
  if (!token) return undefined;
  const key = await signingKey();
  const verified = await jwtVerify(token, key, { algorithms: ['HS256'] }).catch(() => undefined);
  return USERS.find(({ id }) => id === verified?.payload.sub);
}
