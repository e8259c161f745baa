// Reads recordings of an AI SDK route, by translating them into AG-UI as the chat's transport does.
import type { Message, ResumeEntry } from '../../protocol/types.js';
import { ChunkTranslator } from '../../transports/ai-sdk/chunk-translator.js';
import { toMediaPart } from '../../transports/ai-sdk/files.js';
import type { ToolPart, UIMessage } from '../../transports/ai-sdk/types.js';
import { newId } from '../../util/ids.js';
import { type JsonObject, toText } from '../../util/json.js';
import type { RawEvent, RecordedRun } from '../steps.js';

/** Stands for the line `[DONE]`, which ends each response. */
export const DONE: RawEvent = { type: '[DONE]' };

const FIRST_CHUNK = /^(start|start-step|error|message-metadata|(text|reasoning|tool|source|data)-.+)$/;

export function isUIMessageStream([first]: RawEvent[]): boolean {
  return first !== undefined && FIRST_CHUNK.test(first.type);
}

/** Gives one run for each response. */
export function translateResponses(chunks: RawEvent[]): RecordedRun[] {
  const responses: RawEvent[][] = [[]];
  for (const chunk of chunks) {
    responses.at(-1)!.push(chunk);
    if (chunk === DONE) responses.push([]);
  }
  const runs: RecordedRun[] = [];
  for (const response of responses.filter(({ length }) => length > 0)) {
    runs.push(translateResponse(response, continuesReply(response) ? activitiesOf(runs) : []));
  }
  return runs;
}

/** A stream does not say what it answers. One that opens with a tool's result follows an approval. */
function continuesReply(response: RawEvent[]): boolean {
  return response.find(({ type }) => type !== 'start')?.type.startsWith('tool-output-') ?? false;
}

/** The activities of the last run, which a response that continues it may replace. */
function activitiesOf(runs: RecordedRun[]): Message[] {
  const snapshots = runs.at(-1)?.events.filter(({ type }) => type === 'ACTIVITY_SNAPSHOT') ?? [];
  return snapshots.map(
    (event) => ({ ...event, id: event.messageId, role: 'activity' }) as unknown as Message,
  );
}

function translateResponse(response: RawEvent[], history: Message[]): RecordedRun {
  const events: RawEvent[] = [];
  const source = { threadId: 'recorded', runId: newId(), history };
  const translator = new ChunkTranslator(source, (event) => events.push(event as RawEvent));
  for (const chunk of response) {
    if (chunk === DONE) translator.done();
    else translator.push(chunk);
  }
  translator.close();
  return { events };
}

/** What the person added by a request, as the fields of an AG-UI request. It is nothing for any other body. */
export function translateRequest({ trigger, messages }: JsonObject): JsonObject | undefined {
  const last = trigger && Array.isArray(messages) ? (messages.at(-1) as UIMessage | undefined) : undefined;
  if (!last || !Array.isArray(last.parts)) return undefined;
  if (last.role === 'user') {
    const content = last.parts.flatMap<unknown>((part) => {
      if (part.type === 'file') return toMediaPart(part);
      return part.type === 'text' ? { type: 'text', text: part.text } : [];
    });
    return { messages: [{ id: last.id, role: 'user', content }] };
  }

  const results: Message[] = [];
  const resume: ResumeEntry[] = [];
  for (const { toolCallId, state, output, approval } of last.parts as ToolPart[]) {
    if (state === 'output-available') {
      results.push({ id: `${toolCallId}-result`, role: 'tool', toolCallId, content: toText(output) });
    } else if (approval) {
      const payload = { approved: approval.approved, reason: approval.reason };
      resume.push({ interruptId: approval.id, status: 'resolved', payload });
    }
  }
  return { messages: results, resume };
}
