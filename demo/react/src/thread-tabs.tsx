import { useAgent, useThreads } from 'copilot-chat-element/react';

/** The app's own list of conversations. */
export function ThreadTabs() {
  const { threads, open, create } = useThreads();
  const { threadId } = useAgent().agent;
  return (
    <nav aria-label="Conversations">
      <button onClick={create}>New conversation</button>
      {threads.map(({ id, title }) => (
        <button key={id} aria-current={id === threadId} onClick={() => open(id)}>
          {title}
        </button>
      ))}
    </nav>
  );
}
