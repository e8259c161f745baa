import type { CopilotChat, ThreadStore } from 'copilot-chat-element';
import { ScriptedAgent } from 'copilot-chat-element/testing';

interface Row {
  title: string;
  updatedAt: number;
  revision: number;
  records: Record<string, unknown>;
}

/** A map stands in for the database. In an app, each method is a request. */
function createStore(): ThreadStore {
  const rows = new Map<string, Row>();
  return {
    async list({ query = '' }) {
      const threads = [...rows]
        .map(([id, { title, updatedAt }]) => ({ id, title, updatedAt }))
        .filter(({ title }) =>
          title.toLowerCase().includes(query.toLowerCase()),
        )
        .sort((a, b) => b.updatedAt - a.updatedAt);
      return { threads };
    },
    async load(id) {
      return rows.get(id);
    },
    async save(id, { revision, title, records: changes }) {
      const row = rows.get(id);
      if ((row?.revision ?? 0) !== revision - 1) return false;
      const merged = Object.entries({ ...row?.records, ...changes });
      const records = Object.fromEntries(
        merged.filter(([, value]) => value !== null),
      );
      rows.set(id, { title, revision, records, updatedAt: Date.now() });
      return true;
    },
    async delete(id) {
      rows.delete(id);
    },
  };
}

export default function setUp(chat: CopilotChat): void {
  chat.threadList = true;
  chat.threadStore = createStore();
  chat.agent = new ScriptedAgent(
    () => 'Noted. This thread is in your store.',
  );
}
