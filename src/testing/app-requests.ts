// An MCP app reaches its server through runs of the agent. Those runs are no part of the conversation.
import { isObject } from '../util/json.js';
import type { RawEvent, RecordedRun } from './steps.js';

interface ProxiedRequest {
  method?: string;
  params?: { uri?: string; name?: string };
}

/** Names what an MCP app asks for, such as `tools/call get-time`. Returns `undefined` for an ordinary run. */
export function appRequestOf(input: unknown): string | undefined {
  const forwardedProps = isObject(input) ? input.forwardedProps : undefined;
  const request = isObject(forwardedProps) ? forwardedProps.__proxiedMCPRequest : undefined;
  if (!isObject(request)) return undefined;
  const { method, params } = request as ProxiedRequest;
  return `${method} ${params?.uri ?? params?.name ?? ''}`.trim();
}

/** The request that a recorded run answered. A runtime repeats it in `RUN_STARTED`, and a HAR file holds it. */
export function inputOf(run: RecordedRun): unknown {
  return run.input ?? run.events.find((event) => event.type === 'RUN_STARTED')?.input;
}

export function noRecordedAnswer(request: string): RawEvent {
  return { type: 'RUN_ERROR', message: `The recording holds no answer to the app's request: ${request}` };
}
