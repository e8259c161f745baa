// An interrupt's `expiresAt` is a time of day, which would have passed by the time of any replay.
import { readObject } from '../../protocol/read-fields.js';
import { isObject, type JsonObject } from '../../util/json.js';
import type { EventEntry } from './format.js';
import { withoutRequestDetails } from './privacy.js';

export function eventEntry(event: unknown): EventEntry {
  const entry: EventEntry = { type: 'event', event: withoutRequestDetails(event) };
  if (expiringInterruptsOf(event).length > 0) entry.receivedAt = Date.now();
  return entry;
}

/** Changes a copy of a recorded event, so that its interrupts have as long to live as they had then. */
export function renewExpiry(event: unknown, receivedAt: number): void {
  for (const interrupt of expiringInterruptsOf(event)) {
    const lifetime = Date.parse(String(interrupt.expiresAt)) - receivedAt;
    if (Number.isFinite(lifetime)) interrupt.expiresAt = new Date(Date.now() + lifetime).toISOString();
  }
}

function expiringInterruptsOf(event: unknown): JsonObject[] {
  const interrupts = readObject(readObject(event)?.outcome)?.interrupts;
  return Array.isArray(interrupts) ? interrupts.filter(isObject).filter(({ expiresAt }) => expiresAt) : [];
}
