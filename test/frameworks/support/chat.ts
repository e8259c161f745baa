import assert from 'node:assert/strict';
import { setTimeout as sleep } from 'node:timers/promises';
import { Conversation, type ConversationOptions } from '../../../src/headless/index.js';
import { defaultPorts } from '../../../src/headless/default-ports.js';
import { MemoryStore } from '../../../src/storage/memory.js';

export async function until(condition: () => unknown): Promise<void> {
  const deadline = Date.now() + 15_000;
  while (!condition()) {
    assert.ok(Date.now() < deadline, `This never came true: ${condition}`);
    await sleep(5);
  }
}

/** A run is rejoined after a hundredth of the usual time, so that it is often still going. */
const waitForNetwork = (ms: number, signal: AbortSignal) => defaultPorts.waitForNetwork(ms / 100, signal);

/** A conversation, with shorthands for what a person sees of it. `store` stands in for IndexedDB. */
export function openChat(options: ConversationOptions, store = new MemoryStore()) {
  const chat = new Conversation(options, undefined, {
    ...defaultPorts,
    waitForNetwork,
    openLocalStore: async () => store,
  });
  const errors: string[] = [];
  const warnings: string[] = [];
  chat.on('error', ({ code, message }) => errors.push(`${code}: ${message}`));
  chat.on('warning', ({ code, message }) => warnings.push(`${code}: ${message}`));

  const flatten = (parts: readonly any[]): any[] =>
    parts.flatMap((part) => (part.type === 'group' ? flatten(part.parts) : part));
  const partsOf = (type: string) =>
    flatten(chat.turns.flatMap((turn) => turn.parts)).filter((part) => part.type === type);

  return {
    chat,
    errors,
    warnings,
    partsOf,
    /** Opens a thread as a page does when it loads. Returns a function that leaves the page. */
    load(threadId?: string) {
      if (threadId) chat.openThread(threadId);
      const release = chat.retain();
      return async () => {
        release();
        // The conversation lets go on the next task, and then saves.
        await sleep(20);
      };
    },
    /** The text of each turn. */
    transcript: () => chat.turns.map(({ role, text }) => `${role}: ${text}`),
    /** Answers the open approval, and waits until the chat has nothing left to do. */
    async answer(payload: { approved: boolean; reason?: string }) {
      assert.equal(chat.status, 'waiting');
      const { key, resolve } = partsOf('interrupt').find(({ status }) => status === 'open');
      resolve(payload);
      await until(() => partsOf('interrupt').find((part) => part.key === key)?.status !== 'open');
      await until(() => chat.status === 'idle' || chat.status === 'waiting');
    },
  };
}
