import { randomBytes } from 'node:crypto';
import { query } from './database';

const known = new Map<string, string>();

/** A random key that is made on first use. It is kept in the database, so that every instance signs alike. */
export async function getSecret(name: 'session' | 'approval'): Promise<string> {
  const cached = known.get(name);
  if (cached) return cached;
  const [{ value }] = await query<{ value: string }>(
    'insert into secrets values ($1, $2) on conflict (name) do update set value = secrets.value returning value',
    name,
    randomBytes(32).toString('base64url'),
  );
  known.set(name, value);
  return value;
}
