import type { ThreadStore } from 'copilot-chat-element/core';

async function request(path: string, init?: RequestInit) {
  const response = await fetch(`/api/threads${path}`, init);
  if (response.ok) return response.json();
  const refusal = await response.json().catch(() => undefined);
  throw new Error(refusal?.error ?? `The server answered ${response.status}.`);
}

const pathOf = (id: string) => `/${encodeURIComponent(id)}`;

/** The page's half of the store. Each method calls its namesake in `server/threads.ts`. */
export const threadStore: ThreadStore = {
  list: ({ query = '', cursor = '', signal }) =>
    request(`?${new URLSearchParams({ query, cursor })}`, { signal }),
  load: async (id, { signal }) => (await request(pathOf(id), { signal })) ?? undefined,
  save: (id, change) =>
    request(pathOf(id), {
      method: 'PUT',
      headers: { 'content-type': 'application/json' },
      body: JSON.stringify(change),
    }),
  delete: (id) => request(pathOf(id), { method: 'DELETE' }),
};
