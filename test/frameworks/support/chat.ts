import assert from 'node:assert/strict';
import { setTimeout as sleep } from 'node:timers/promises';
import { Conversation, type ConversationOptions } from '../../../src/headless/index.js';

export async function until(condition: () => unknown): Promise<void> {
  const deadline = Date.now() + 15_000;
  while (!condition()) {
    assert.ok(Date.now() < deadline, `This never came true: ${condition}`);
    await sleep(5);
  }
}

/** A conversation, with shorthands for what a person sees of it. */
export function openChat(options: ConversationOptions) {
  const chat = new Conversation(options);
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
    /** The text of each turn. */
    transcript: () => chat.turns.map(({ role, text }) => `${role}: ${text}`),
    /** Answers the open approval, and waits until the chat has nothing left to do. */
    async answer(payload: { approved: boolean; reason?: string }) {
      assert.equal(chat.status, 'waiting');
      partsOf('interrupt')
        .find(({ status }) => status === 'open')
        .resolve(payload);
      await until(() => chat.status === 'idle' || chat.status === 'waiting');
    },
  };
}
