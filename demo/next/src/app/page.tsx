import { redirect } from 'next/navigation';
import { Assistant } from '@/components/assistant';
import { Dashboard } from '@/components/dashboard';
import { Logo } from '@/components/logo';
import { SessionSync } from '@/components/session-sync';
import { threadId } from '@/server/route';
import { currentUser } from '@/server/session';
import { signOut } from './sign-in/actions';

export default async function Home({ searchParams }: PageProps<'/'>) {
  const user = await currentUser();
  if (!user) redirect('/sign-in');
  const { thread } = await searchParams;

  return (
    <div className="workspace">
      <SessionSync userId={user.id} />
      <header>
        <Logo />
        <span className="muted">{user.name}</span>
        <form action={signOut}>
          <button className="button">Sign out</button>
        </form>
      </header>
      <Dashboard userId={user.id} />
      <main>
        <Assistant user={user} initialThreadId={threadId.safeParse(thread).data} />
      </main>
    </div>
  );
}
