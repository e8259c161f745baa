// A saved stream or a HAR file holds only the agent's side. The person's side is read from each run's request.
import type { Conversation } from '../../headless/conversation.js';
import type { Message, ResumeEntry } from '../../protocol/types.js';
import { isObject } from '../../util/json.js';
import { appRequestOf, inputOf } from '../app-requests.js';
import type { RecordedRun } from '../steps.js';
import { cardsOf } from './chat.js';
import type { Entry } from './format.js';

/** Has the chat ask for the next run. No file holds this entry. */
export interface StartRunEntry {
  type: 'startRun';
  /** The request that the run answered, if the recording has it. */
  input: RecordedInput;
}

interface RecordedInput {
  messages?: Message[];
  resume?: ResumeEntry[];
  forwardedProps?: { command?: { resume?: unknown } };
}

export function entriesOfRuns(runs: readonly RecordedRun[]): (Entry | StartRunEntry)[] {
  return [...runs.flatMap(entriesOfRun), { type: 'status' }];
}

function entriesOfRun(run: RecordedRun): (Entry | StartRunEntry)[] {
  const input = inputOf(run);
  const appRequest = appRequestOf(input);
  if (appRequest) return [{ type: 'appRequest', request: appRequest, events: [...run.events] }];

  // The chat shows the messages that `RUN_STARTED` repeats, which is how the person's message comes back.
  const events = run.events.map((event) => (event.type === 'RUN_STARTED' ? { input, ...event } : event));
  if (input && !events.some((event) => event.type === 'RUN_STARTED'))
    events.unshift({ type: 'RUN_STARTED', input });
  return [
    { type: 'startRun', input: isObject(input) ? input : {} },
    ...events.map((event) => ({ type: 'event' as const, event })),
    { type: 'end' },
  ];
}

/** Gives each open question the answer that the next request carried. */
export function answerFromInput(conversation: Conversation, input: RecordedInput): void {
  for (const card of cardsOf(conversation.turns.at(-1))) {
    if (card.type === 'toolCall') {
      const result = input.messages?.find(
        (message) => message.role === 'tool' && message.toolCallId === card.toolCallId,
      );
      if (result) void card.respond?.(result.content);
    } else if (card.type === 'interrupt' && card.status === 'open') {
      const answer = input.resume?.find(({ interruptId }) => interruptId === card.interrupt.id);
      const payload = answer?.payload ?? input.forwardedProps?.command?.resume;
      // The agent went on, so an answer that the recording lacks is taken to have been given.
      if (answer?.status === 'cancelled') card.cancel();
      else card.resolve(payload);
    }
  }
}
