import { newId } from '../../util/ids.js';
import { defined } from '../../util/json.js';
import type { ResumeEntry, RunAgentInput } from '../../protocol/types.js';
import type { RunOptions } from '../props.js';
import { DROPPED_PROP } from '../stream/stream-reader.js';
import type { InterruptEntry } from '../thread/entries.js';
import { toOutgoing } from '../thread/history.js';
import type { Thread } from '../thread/thread.js';
import type { Host } from './host.js';

/** A request with no history, as a replay or a side run needs. */
export const bareInput = (host: Host, threadId: string, forwardedProps?: object): RunAgentInput => ({
  threadId,
  runId: newId(),
  protocolVersion: '1.0',
  state: {},
  messages: [],
  tools: [],
  context: [],
  forwardedProps: { ...host.options.forwardedProps, ...forwardedProps },
});

const toResume = ({ interrupt, status, payload }: InterruptEntry): ResumeEntry =>
  defined({
    interruptId: interrupt.id,
    status: status === 'resolved' ? 'resolved' : 'cancelled',
    payload: payload ?? undefined,
  });

/** A request for a run. Everything in it is read afresh. `answers` are the interrupts that it resumes. */
export function runInput(
  host: Host,
  thread: Thread,
  tools: RunAgentInput['tools'],
  answers: InterruptEntry[],
  options: RunOptions,
): RunAgentInput {
  const { dropped } = thread.progress;
  const legacy = answers.find((entry) => entry.legacy);
  const resume = answers.filter((entry) => !entry.legacy).map(toResume);
  const forwardedProps = {
    ...options.forwardedProps,
    ...(dropped.length > 0 && { [DROPPED_PROP]: dropped }),
    ...(legacy && { command: { resume: legacy.payload, interruptEvent: legacy.interrupt.metadata?.raw } }),
  };
  return {
    ...bareInput(host, thread.id, forwardedProps),
    state: thread.state,
    messages: toOutgoing(thread.entries, new Set(answers.map(({ interrupt }) => interrupt.toolCallId))),
    tools,
    context: host.scope.context(),
    ...(resume.length > 0 && { resume }),
  };
}
