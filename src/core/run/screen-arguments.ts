// What the validation of a browser call's arguments can find, besides arguments that are simply invalid.
import type { Thread } from '../threads/thread.js';
import type { CallState } from '../tool-calls/call-machine.js';
import type { ToolCall } from '../tool-calls/tool-call.js';
import type { RunContext } from './run-context.js';

/** The states in which a call's arguments have to be valid for it to go on. */
export const VALIDATED_STATES: CallState[] = ['asking', 'queued', 'outdated', 'approved'];

const NOT_CHECKED =
  'The tool was not run, because of a fault in the application. Its arguments may be correct.';
const SCHEMA_THREW = 'The tool was not run, because its schema threw an error on these arguments: ';

const warned = new WeakSet<ToolCall>();

/** Whether the schema has already thrown on the same call in this reply. */
function repeatsThrowingCall(call: ToolCall, { transcript }: Thread): boolean {
  const entries = transcript.turnOf(call)?.entries ?? [];
  return entries.some(
    (other) =>
      other.kind === 'call' &&
      other.name === call.name &&
      other.result?.error?.startsWith(SCHEMA_THREW) &&
      other.hasArguments(call.arguments),
  );
}

/**
 * A transform such as `new URL(text)` throws on a bad value, and a schema with a bug throws on a good one. Only the
 * model can tell which, so it hears the error. If it stands by its arguments, another run would be wasted.
 */
function failForThrow(call: ToolCall, error: string, thread: Thread, context: RunContext): void {
  const isRepeat = repeatsThrowingCall(call, thread);
  call.fail(SCHEMA_THREW + error);
  if (!isRepeat) thread.run.requireFollowUp();
  const code = isRepeat ? 'invalid-tool' : 'invalid-arguments';
  context.report(code, `${call.name}: ${SCHEMA_THREW}${error}`);
}

/** Warns of arguments that had to be repaired, and fails the calls on which their schema gave no verdict. */
export function screenArguments(thread: Thread, context: RunContext): void {
  for (const call of thread.transcript.openCalls) {
    if (!VALIDATED_STATES.includes(call.state)) continue;
    const checked = call.check(context.scope.tool(call.name)?.parameters);
    if (checked instanceof Promise) continue;

    const { error = '', schemaFault, repairs } = checked;
    if (schemaFault === 'threw') {
      failForThrow(call, error, thread, context);
    } else if (schemaFault === 'unusable') {
      // No run follows, because no arguments could pass.
      call.fail(NOT_CHECKED);
      context.report('invalid-tool', `${call.name}: ${error}`);
    } else if (repairs && !warned.has(call)) {
      warned.add(call);
      context.warn('arguments-repaired', `In the arguments of ${call.name}, ${repairs.join(', and ')}.`);
    }
  }
}
