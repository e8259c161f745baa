'use server';

import { redirect } from 'next/navigation';
import { USERS } from '@/lib/users';
import { endSession, startSession } from '@/server/session';

export async function signIn(form: FormData) {
  const user = USERS.find(({ id }) => id === form.get('user'));
  if (user) await startSession(user);
  redirect('/');
}

export async function signOut() {
  await endSession();
  redirect('/sign-in');
}
