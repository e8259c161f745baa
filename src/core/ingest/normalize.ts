import { isObject } from '../../util/json.js';
import type { Warn } from '../../protocol/problems.js';
import type { AgentEvent } from '../../protocol/types.js';

/** In these fields `null` is a value, not a way of leaving the field out. */
const NULLABLE = ['value', 'event', 'result', 'snapshot'];

/** Gives one event the shape that it has in AG-UI 1.0. Returns `undefined` for a value that is not an event. */
export function normalize(raw: unknown, warn: Warn): AgentEvent | undefined {
  if (!isObject(raw) || typeof raw.type !== 'string') {
    warn('malformed-event', 'An event that is not a JSON object with a type was skipped.');
    return undefined;
  }
  const event = raw as AgentEvent;
  for (const field in event) {
    if (event[field] !== null || NULLABLE.includes(field)) continue;
    warn('null-field', `${event.type} has null for "${field}", which was taken to be absent.`);
    delete event[field];
  }
  if (event.type.startsWith('THINKING_')) {
    warn('legacy-event', `${event.type} is from AG-UI 0.x, and was read as reasoning.`);
    return { ...event, type: event.type.replace(/THINKING_(TEXT_)?/, 'REASONING_'), legacy: true };
  }
  return event;
}
