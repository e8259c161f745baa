import { defined, isObject, nonEmpty, tryParse } from '../../util/json.js';
import type { Interrupt } from '../../protocol/types.js';
import { LEGACY_INTERRUPT } from '../thread/entries.js';
import { objectOr, readId } from './read-messages.js';

/** The interrupts of an outcome that can be answered, which takes an id of their own. */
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
      responseSchema: objectOr(item.responseSchema),
      expiresAt: nonEmpty(item.expiresAt),
      metadata: objectOr(item.metadata),
    };
    byId.set(id, defined(interrupt));
  }
  return [...byId.values()];
}

/** LangGraph's `on_interrupt` as an interrupt. Its value is often JSON in a string, and goes back as it came. */
export function readLegacyInterrupt(id: string, raw: unknown): Interrupt {
  const value = (typeof raw === 'string' && tryParse(raw)) || raw;
  const { message, question } = objectOr(value) ?? { message: value };
  return defined({
    id,
    reason: LEGACY_INTERRUPT,
    message: nonEmpty(message ?? question),
    metadata: { value, raw },
  });
}
