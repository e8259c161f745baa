import { defined } from '../../util/json.js';
import { FILE_ACTIVITY } from '../../protocol/extensions.js';
import type {
  ActivityMessage,
  ContentPart,
  Message,
  ResumeEntry,
  ToolMessage,
} from '../../protocol/types.js';
import { toUIPart } from './files.js';
import { isPartOfReply, MESSAGE_METADATA, type Origin, originOf, replyIdOf, unwrap } from './origin.js';
import { toToolPart } from './tool-parts.js';
import type { UIMessage, UIPart } from './types.js';

/** The history as the SDK's UI messages. All that follows one message of the user becomes one message. */
export function toUIMessages(history: readonly Message[], resume: readonly ResumeEntry[] = []): UIMessage[] {
  const messages: UIMessage[] = [];
  let reply: Message[] = [];
  for (const message of history) {
    if (isPartOfReply(message)) {
      reply.push(message);
      continue;
    }
    messages.push(...toReply(reply, resume, false), toPrompt(message));
    reply = [];
  }
  return [...messages, ...toReply(reply, resume, true)];
}

function toPrompt({ id, role, content }: Message): UIMessage {
  const parts = Array.isArray(content) ? content.map(toUIPart) : [];
  if (parts.length === 0) parts.push({ type: 'text', text: typeof content === 'string' ? content : '' });
  return { id, role: role === 'user' ? 'user' : 'system', parts };
}

/** Gives the assistant's message, or none if there is nothing to send of these messages. */
function toReply(messages: Message[], resume: readonly ResumeEntry[], inLastMessage: boolean): UIMessage[] {
  const results = new Map<string, ToolMessage>();
  for (const message of messages) if (message.role === 'tool') results.set(message.toolCallId, message);

  const parts: UIPart[] = [];
  let metadata: unknown;
  let currentStep: string | undefined;
  let resultsSeen = 0;

  // Without `step-start` parts, the model would see its answer ahead of the tool results that it is based on.
  // Messages that did not come from the SDK have no steps, so a new step begins after each result.
  const add = (part: UIPart | undefined, origin: Origin | undefined): void => {
    if (!part) return;
    const step = origin ? `${origin.runId} ${origin.step}` : `after ${resultsSeen}`;
    const needsStart = step !== currentStep && (origin?.step !== 0 || continuesAnotherRun(part));
    if (needsStart) {
      parts.push({ type: 'step-start' });
      currentStep = step;
    }
    parts.push(part);
  };
  // A route that writes its own chunks may start no steps. Its text still comes after earlier runs' results.
  const continuesAnotherRun = (part: UIPart): boolean => resultsSeen > 0 && part.type === 'text';

  for (const message of messages) {
    const origin = originOf(message);
    if (message.role === 'tool') {
      resultsSeen++;
    } else if (message.role === 'activity' && origin && message.activityType === MESSAGE_METADATA) {
      metadata = unwrap(message.content, origin);
    } else {
      add(toPart(message, origin), origin);
    }
    for (const call of message.role === 'assistant' ? (message.toolCalls ?? []) : []) {
      add(toToolPart(call, { result: results.get(call.id), resume, inLastMessage }), originOf(call));
    }
  }
  if (parts.length === 0) return [];
  return [defined({ id: replyIdOf(messages)!, role: 'assistant', parts, metadata })];
}

function toPart(message: Message, origin: Origin | undefined): UIPart | undefined {
  switch (message.role) {
    case 'activity':
      return origin?.part && fromActivity(message, origin.part, origin);
    case 'user':
      return origin?.part;
    case 'reasoning':
      return { ...origin?.part, type: 'reasoning', text: message.content, state: 'done' };
    default:
      // Some providers refuse empty text, but an empty part may carry a signature.
      if (!message.content && !origin?.part?.providerMetadata) return undefined;
      return { ...origin?.part, type: 'text', text: message.content ?? '', state: 'done' };
  }
}

function fromActivity({ activityType, content }: ActivityMessage, part: UIPart, origin: Origin): UIPart {
  if (part.type.startsWith('data-')) return { ...part, data: unwrap(content, origin) };
  if (activityType === FILE_ACTIVITY) return { ...toUIPart(content as ContentPart), ...part };
  return { ...content, ...part };
}
