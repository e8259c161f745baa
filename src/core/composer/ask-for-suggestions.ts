// Asks a host's function or a runtime's model for suggestions. A chat with a fixed list never loads this file.
import { INCOMPLETE_RUN } from '../../protocol/problems.js';
import { readObject } from '../../protocol/read-fields.js';
import type { RunAgentInput, Tool } from '../../protocol/types.js';
import { newId } from '../../util/ids.js';
import { isObject, type JsonObject, toText, tryParse } from '../../util/json.js';
import type { Stream } from '../ports/transport.js';
import { emptyRequest, toHistory } from '../run/request.js';
import type { RunContext } from '../run/run-context.js';
import type { Thread } from '../threads/thread.js';
import { isSuggestion } from './is-suggestion.js';
import type { Suggestion, SuggestionInstructions, SuggestionSource } from './types.js';

const DEFAULT_MAX = 3;

/** CopilotKit's agents know the tool by this name. */
const SUGGEST_TOOL: Tool = {
  name: 'copilotkitSuggest',
  description: 'Offers the user some messages that they could send next.',
  parameters: {
    type: 'object',
    required: ['suggestions'],
    properties: {
      suggestions: {
        type: 'array',
        items: {
          type: 'object',
          required: ['title', 'message'],
          properties: {
            title: { type: 'string', description: 'A few words for the button.' },
            message: { type: 'string', description: "The message, in the user's own voice." },
          },
        },
      },
    },
  },
};

function checkInstructions(source: unknown): Required<SuggestionInstructions> {
  if (!isObject(source) || typeof source.instructions !== 'string') {
    throw new TypeError('"suggestions" must be an array, a function, or an object with "instructions".');
  }
  const { instructions, max = DEFAULT_MAX } = source;
  if (typeof max !== 'number' || !Number.isInteger(max) || max < 1) {
    throw new TypeError('"max" must be a whole number, 1 or more.');
  }
  return { instructions, max };
}

function buildRequest(
  { instructions, max }: Required<SuggestionInstructions>,
  context: RunContext,
  thread: Thread,
): RunAgentInput {
  const toolChoice = { type: 'function', function: { name: SUGGEST_TOOL.name } };
  const task = `Call ${SUGGEST_TOOL.name} with up to ${max} messages that the user could send next, in the user's language.`;
  return {
    // Under a thread id of its own, the request leaves no trace in the conversation.
    ...emptyRequest(newId(), { ...context.options.forwardedProps, toolChoice }),
    state: thread.state,
    messages: [
      ...toHistory(thread.transcript.entries),
      { id: newId(), role: 'user', content: `${task}\n\n${instructions}` },
    ],
    tools: [SUGGEST_TOOL],
    context: context.scope.context(),
  };
}

/** Makes the request, and returns the arguments of each call to the tool. */
async function readCalls(suggest: Stream, input: RunAgentInput, signal: AbortSignal): Promise<string[]> {
  const argumentsById = new Map<unknown, string>();
  let callId: unknown;
  let finalEvent: JsonObject | undefined;
  const onEvent = (raw: unknown): void => {
    const event = readObject(raw) ?? {};
    if (event.type === 'RUN_FINISHED' || event.type === 'RUN_ERROR') finalEvent ??= event;
    if (!String(event.type).startsWith('TOOL_CALL_')) return;
    // A chunk that names no call continues the one before it.
    callId = event.toolCallId ?? callId;
    if (event.toolCallName === SUGGEST_TOOL.name && !argumentsById.has(callId)) argumentsById.set(callId, '');
    const soFar = argumentsById.get(callId);
    if (soFar !== undefined && typeof event.delta === 'string')
      argumentsById.set(callId, soFar + event.delta);
  };
  await suggest(input, { signal, onEvent, onPost() {} });
  if (!finalEvent) throw new Error(INCOMPLETE_RUN.message);
  if (finalEvent.type === 'RUN_ERROR') throw new Error(toText(finalEvent.message), { cause: finalEvent });
  return [...argumentsById.values()];
}

/** Resolves to what a source gives for the thread as it is now. It rejects with the reason if there is nothing. */
export async function askForSuggestions(
  source: SuggestionSource,
  context: RunContext,
  thread: Thread,
  signal: AbortSignal,
): Promise<readonly Suggestion[]> {
  if (typeof source === 'function') {
    const result: unknown = (await source({ messages: context.agent.messages, signal })) ?? [];
    if (Array.isArray(result) && result.every(isSuggestion)) return result;
    throw new TypeError('the function must give an array of strings, or of { title, message }.');
  }
  const instructions = checkInstructions(source);
  const { suggest } = context.transport();
  if (!suggest) throw new Error('"instructions" needs a runtime-url. With any other agent, use a function.');
  const calls = await readCalls(suggest, buildRequest(instructions, context, thread), signal);
  const lists = calls.map((text) => readObject(tryParse(text))?.suggestions).filter(Array.isArray);
  if (!lists.length) throw new Error(`the model did not call ${SUGGEST_TOOL.name} with a list.`);
  return lists.flat().filter(isSuggestion).slice(0, instructions.max);
}
