import { Logo } from '@/components/logo';
import { SessionSync } from '@/components/session-sync';
import { USERS } from '@/lib/users';
import { signIn } from './actions';

export default function SignIn() {
  return (
    <main className="sheet sign-in">
      <SessionSync />
      <Logo />
      <h1>Sign in</h1>
      <p className="muted">
        This demo has no passwords. Each person has their own conversations, files and alerts.
      </p>
      <form action={signIn}>
        {USERS.map(({ id, name, role }) => (
          <button key={id} className="button" name="user" value={id}>
            {name} <span className="muted">{role}</span>
          </button>
        ))}
      </form>
    </main>
  );
}
