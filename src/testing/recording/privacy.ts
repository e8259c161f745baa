import { isObject } from '../../util/json.js';

/**
 * Removes the places in which servers repeat a request's `forwardedProps`, context or headers.
 * The chat draws nothing from them, so a replay loses nothing.
 */
export function withoutRequestDetails(event: unknown): unknown {
  if (!isObject(event)) return event;
  // These two hold a framework's own event, which for LangGraph includes the run's whole configuration.
  const { rawEvent, ...kept } = event;
  if (event.type === 'RAW') return { ...kept, event: null };
  if (event.type === 'RUN_STARTED' && isObject(event.input)) {
    const { threadId, runId, messages, state, resume } = event.input;
    return { ...kept, input: { threadId, runId, messages, state, resume } };
  }
  return kept;
}
