import { readId, readObject } from '../../protocol/read-fields.js';
import type { Interrupt } from '../../protocol/types.js';
import { defined, isObject, nonEmpty } from '../../util/json.js';

/** Reads the interrupts of an outcome. One without an id cannot be answered, and is left out. */
export function readInterrupts(raw: unknown): Interrupt[] {
  const byId = new Map<string, Interrupt>();
  for (const item of Array.isArray(raw) ? raw : []) {
    const id = isObject(item) && readId(item.id);
    if (!id) continue;
    const interrupt = {
      id,
      reason: nonEmpty(item.reason) ?? '',
      message: nonEmpty(item.message),
      toolCallId: readId(item.toolCallId),
      responseSchema: readObject(item.responseSchema),
      expiresAt: nonEmpty(item.expiresAt),
      metadata: readObject(item.metadata),
      subagentRunId: nonEmpty(item.subagentRunId),
    };
    byId.set(id, defined(interrupt));
  }
  return [...byId.values()];
}
