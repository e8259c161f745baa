import { ChatError, INCOMPLETE_RUN } from '../../protocol/problems.js';
import { readObject } from '../../protocol/read-fields.js';
import { newId } from '../../util/ids.js';
import { type JsonObject, toText } from '../../util/json.js';
import { emptyRequest } from './request.js';
import type { RunContext } from './run-context.js';

/**
 * A run on another thread, which neither waits for the conversation nor shows in it. It resolves to the run's
 * `result` once the stream has closed, when the thread is free for the next one.
 */
export async function sideRun(
  context: RunContext,
  forwardedProps: object,
  signal: AbortSignal,
  threadId = newId(),
): Promise<unknown> {
  const input = emptyRequest(threadId, { ...context.options.forwardedProps, ...forwardedProps });
  let finalEvent: JsonObject | undefined;
  const onEvent = (raw: unknown): void => {
    const event = readObject(raw);
    if (event?.type === 'RUN_FINISHED' || event?.type === 'RUN_ERROR') finalEvent ??= event;
  };
  try {
    await context.transport().run(input, { signal, onEvent, onPost() {} });
  } catch (error) {
    if (!finalEvent) throw error;
  }
  if (!finalEvent) throw new ChatError(INCOMPLETE_RUN.code, INCOMPLETE_RUN.message);
  if (finalEvent.type === 'RUN_ERROR')
    throw new ChatError('run-failed', toText(finalEvent.message), finalEvent);
  return finalEvent.result;
}
