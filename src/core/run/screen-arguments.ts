// What the validation of a browser call's arguments can find, besides arguments that are simply invalid.
import type { Thread } from '../threads/thread.js';
import type { CallState } from '../tool-calls/call-machine.js';
import type { ToolCall } from '../tool-calls/tool-call.js';
import type { RunContext } from './run-context.js';

/** The states in which the browser is about to act on a call's arguments. */
const SCREENED_STATES: CallState[] = ['asking', 'queued', 'outdated', 'approved'];

const NOT_CHECKED =
  'The tool was not run, because of a fault in the application. Its arguments may be correct.';

const warned = new WeakSet<ToolCall>();

/**
 * Warns of arguments that had to be repaired, and fails the calls whose schema cannot be used. Such a failure starts
 * no run, because the model could only repeat its call.
 */
export function screenArguments({ transcript }: Thread, context: RunContext): void {
  for (const call of transcript.openCalls) {
    if (!SCREENED_STATES.includes(call.state)) continue;
    const checked = call.check(context.scope.tool(call.name)?.parameters);
    if (checked instanceof Promise) continue;

    if (checked.isUnchecked) {
      call.fail(NOT_CHECKED);
      context.report('invalid-tool', `${call.name}: ${checked.error}`);
    } else if (checked.repairs && !warned.has(call)) {
      warned.add(call);
      context.warn(
        'arguments-repaired',
        `In the arguments of ${call.name}, ${checked.repairs.join(', and ')}.`,
      );
    }
  }
}
