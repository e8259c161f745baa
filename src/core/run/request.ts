// Builds requests. Nothing in this file changes a thread.
import type {
  Context,
  Message,
  ResumeEntry,
  RunAgentInput,
  Tool,
  WireToolCall,
} from '../../protocol/types.js';
import { newId } from '../../util/ids.js';
import { defined } from '../../util/json.js';
import { droppedMessageProps } from '../dialects/copilot-runtime.js';
import { isDotnetApproval, withToolCall } from '../dialects/dotnet.js';
import { isLegacyInterrupt, legacyResumeProps } from '../dialects/langgraph.js';
import type { ThreadView } from '../ports/transport.js';
import type { Thread } from '../threads/thread.js';
import { wireThreadId } from '../threads/wire-id.js';
import type { ToolCall } from '../tool-calls/tool-call.js';
import type { Entry } from '../transcript/entries.js';
import type { InterruptEntry } from '../transcript/interrupt-entry.js';
import type { Transcript } from '../transcript/transcript.js';
import { toMessages } from '../transcript/to-messages.js';

/** What a request carries besides the thread. */
export interface RequestExtras {
  tools: Tool[];
  context: Context[];
  forwardedProps: object;
}

/** A request with no history, as a replay or a side run needs. */
export const emptyRequest = (threadId: string, forwardedProps: object): RunAgentInput => ({
  threadId,
  runId: newId(),
  protocolVersion: '1.0',
  state: {},
  messages: [],
  tools: [],
  context: [],
  forwardedProps,
});

/** Servers refuse arguments that do not parse, so `{}` stands in for those that are broken or cut off. */
function toValidCall(call: ToolCall): WireToolCall {
  const text = call.parsed.value ? call.arguments.trim() : '';
  return { ...call.wire, function: { name: call.name, arguments: text || '{}' } };
}

/** Models refuse a reply in which nothing was said. */
const isEmptyReply = (message: Message): boolean =>
  message.role === 'assistant' && !message.content && !message.toolCalls && !message.encryptedValue;

/** The history to send: no id twice, arguments that parse, and each result right behind its call. */
export function toHistory(entries: readonly Entry[]): Message[] {
  const sent = entries.filter((entry) => !entry.displayOnly && entry.kind !== 'activity');
  return toMessages(sent, toValidCall).filter((message) => !isEmptyReply(message));
}

function toResume({ interrupt, status, payload }: InterruptEntry, transcript: Transcript): ResumeEntry {
  const repeated = isDotnetApproval(interrupt) && transcript.call(interrupt.toolCallId ?? '');
  return defined({
    interruptId: interrupt.id,
    status: status === 'resolved' ? 'resolved' : 'cancelled',
    payload: (repeated ? withToolCall(payload, repeated.wire) : payload) ?? undefined,
  });
}

/** The alternative before the last turn, if nothing has been said in answer to the last turn or in it. */
function replacedEntries({ transcript }: Thread): readonly Entry[] {
  const last = transcript.turns.at(-1);
  if (!last || (last.role === 'assistant' && last.entries.length > 0)) return [];
  return last.alternatives[last.alternatives.indexOf(last) - 1]?.entries ?? [];
}

export function viewThread(thread: Thread): ThreadView {
  const sent = thread.transcript.entries.filter((entry) => !entry.displayOnly);
  return {
    history: toMessages(sent, toValidCall),
    replaced: toMessages(replacedEntries(thread)),
    unfinishedRunId: thread.run.unfinishedRunId,
  };
}

/** As much of the request of an unfinished run as it takes to rejoin it. A server that replays needs only the ids. */
export function rebuildRequest(thread: Thread, runId: string, forwardedProps: object): RunAgentInput {
  const { messageCount = 0, state = {} } = thread.run.runStart ?? {};
  const messages = toHistory(thread.transcript.entries).slice(0, messageCount);
  return { ...emptyRequest(wireThreadId(thread), forwardedProps), runId, messages, state };
}

/** The request that runs a thread. Call `closeCallsForRequest` first, so that every call has its result. */
export function buildRequest(thread: Thread, extras: RequestExtras): RunAgentInput {
  const { transcript, state, run } = thread;
  const answers = transcript.pendingInterrupts;
  const legacy = answers.find(
    ({ interrupt, status }) => isLegacyInterrupt(interrupt) && status === 'resolved',
  );
  // A replay with events out of order can show one interrupt twice. The server must get one answer to it.
  const lastById = new Map(
    answers.filter((entry) => entry !== legacy).map((entry) => [entry.interrupt.id, entry]),
  );
  const resume = [...lastById.values()].map((entry) => toResume(entry, transcript));
  const forwardedProps = {
    ...extras.forwardedProps,
    ...droppedMessageProps(run.dropped),
    ...(legacy && legacyResumeProps(legacy.interrupt, legacy.payload)),
  };
  return {
    ...emptyRequest(wireThreadId(thread), forwardedProps),
    state,
    messages: toHistory(transcript.entries),
    tools: extras.tools,
    context: extras.context,
    ...(resume.length > 0 && { resume }),
  };
}
