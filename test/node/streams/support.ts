import assert from 'node:assert/strict';
import { it } from 'node:test';
import type { RunAgentInput } from '../../../src/headless/index.js';
import { converse, transcript } from '../wire/harness.js';

export const textChunk = (delta: string, messageId?: string, more?: object) => ({
  type: 'TEXT_MESSAGE_CHUNK',
  messageId,
  delta,
  ...more,
});
export const callChunk = (delta: string, toolCallId?: string, toolCallName?: string) => ({
  type: 'TOOL_CALL_CHUNK',
  toolCallId,
  toolCallName,
  delta,
});
export const encrypted = (subtype: string, entityId: string, encryptedValue: string) => ({
  type: 'REASONING_ENCRYPTED_VALUE',
  subtype,
  entityId,
  encryptedValue,
});
export const userOf = ({ messages }: RunAgentInput) => messages[0]!;

/** A test that these events show as these rows, with these warnings, and that the thread then goes on. */
export function shows(
  name: string,
  events: unknown[],
  rows: string[],
  warned: string[] = [],
  history?: unknown[],
) {
  it(name, async () => {
    const { chat, send, sentBack, warnings, errors } = converse(events);
    await send();
    assert.deepEqual(transcript(chat).slice(1), rows);
    assert.deepEqual([warnings, errors, chat.status], [warned, [], 'idle']);
    assert(!chat.entries.some((entry) => entry.kind === 'text' && entry.streaming));
    const sent = await sentBack();
    if (history) assert.deepEqual(sent, history);
  });
}
