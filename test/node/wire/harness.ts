// Drives a headless conversation with raw events, and says what it shows and sends.
import assert from 'node:assert/strict';
import { setImmediate } from 'node:timers/promises';
import { RunAgentInputSchema } from '@ag-ui/core/schemas';
import {
  Conversation,
  type ConversationOptions,
  type Problem,
  type RunAgentInput,
} from '../../../src/headless/index.js';
import { run, text } from './events.js';

/** A conversation, with the errors and the warning codes that it has given. */
export function watch(options: ConversationOptions) {
  const chat = new Conversation(options);
  const errors: Problem[] = [];
  const warnings: string[] = [];
  chat.on('error', (problem) => errors.push(problem));
  chat.on('warning', ({ code }) => warnings.push(code));
  return { chat, errors, warnings };
}

export type Reply = unknown[] | ((input: RunAgentInput) => unknown[]);

/**
 * A conversation whose agent answers each request with the next reply, and after the last with "Fine". A function
 * among the events is a pause: it is called once the chat has taken in all before it.
 */
export function converse(...replies: Reply[]) {
  const requests: RunAgentInput[] = [];
  const faults: unknown[] = [];
  const watched = watch({
    agent: {
      async *run(input) {
        const reply = replies[requests.push(input) - 1] ?? run(text(`fine-${requests.length}`, 'Fine'));
        for (const event of typeof reply === 'function' ? reply(input) : reply) {
          if (typeof event !== 'function') yield event;
          else
            await setImmediate()
              .then(() => event())
              .catch((fault) => faults.push(fault));
        }
      },
    },
  });

  /** Sends a message, checks every request so far, and gives the last. */
  async function send(message = 'Hi') {
    await watched.chat.send(message);
    if (faults.length) throw faults[0];
    for (const request of requests) assertValidRequest(request);
    return requests.at(-1)!;
  }

  /** Sends one more message, which must work, and gives the history between the first message and it. */
  async function sentBack() {
    const { messages } = await send('More');
    assert.equal(watched.chat.failure, undefined);
    assert.equal(transcript(watched.chat).at(-1), 'assistant: Fine');
    return messages.slice(1, -1);
  }

  /** Registers a browser tool that answers "done", and gives the arguments of each time that it ran. */
  function handle(name: string) {
    const ran: unknown[] = [];
    watched.chat.registry.registerFrontendTool({
      name,
      description: name,
      handler: (args) => (ran.push(args), 'done'),
    });
    return ran;
  }

  return { ...watched, requests, send, sentBack, handle };
}

/** The props that a call's card gets. */
export function propsOf(chat: Conversation, toolCallId: string) {
  const card = chat.card(chat.call(toolCallId)!);
  assert(card.property === 'toolCall');
  return card.props;
}

export function activityOf(chat: Conversation, messageId: string) {
  const entry = chat.entries.find(({ kind, envelope }) => kind === 'activity' && envelope.id === messageId);
  assert(entry?.kind === 'activity');
  return entry;
}

/** One line for each row that a view would draw. */
export function transcript(chat: Conversation): string[] {
  return chat.entries.flatMap((entry) => {
    if (entry.kind === 'interrupt') return `interrupt: ${entry.interrupt.message} (${entry.status})`;
    if (entry.kind === 'activity') return `activity: ${entry.activityType}`;
    if (entry.kind === 'subagent') return [];
    if (entry.kind === 'text') {
      return entry.content
        ? `${entry.envelope.role}: ${entry.content}${entry.cutOff ? ' (cut off)' : ''}`
        : [];
    }
    const { name, args, status, result, error } = propsOf(chat, entry.id);
    return `${name} ${JSON.stringify(args)} ${error?.kind ?? (status === 'complete' ? `-> ${result}` : status)}`;
  });
}

export async function until(condition: () => unknown) {
  while (!condition()) await setImmediate();
}

/** The official schema, and the rules for a history. Only the `resumed` calls may lack their result. */
export function assertValidRequest(input: RunAgentInput, resumed: unknown[] = []) {
  RunAgentInputSchema.parse(input);
  const resumes = input.resume?.map(({ interruptId }) => interruptId) ?? [];
  const ids = input.messages.map(({ id }) => id);
  const callIds: string[] = [];
  let unanswered: string[] = [];
  const assertAnswered = () =>
    assert.deepEqual(
      unanswered.filter((id) => !resumed.includes(id)),
      [],
      'calls have no result',
    );

  for (const message of input.messages) {
    assert.notEqual(message.role, 'activity');
    if (message.role === 'tool') {
      assert(
        unanswered.includes(message.toolCallId),
        `the result of ${message.toolCallId} follows no open call`,
      );
      unanswered = unanswered.filter((id) => id !== message.toolCallId);
      continue;
    }
    assertAnswered();
    assert(message.role === 'assistant' || !('toolCalls' in message), 'only an assistant calls tools');
    const calls = (message.role === 'assistant' && message.toolCalls) || [];
    for (const call of calls) JSON.parse(call.function.arguments);
    callIds.push(...(unanswered = calls.map(({ id }) => id)));
  }
  assertAnswered();
  for (const list of [ids, callIds, resumes])
    assert.deepEqual([...new Set(list)], list, 'an id is there twice');
}

/** A response that streams these pieces. */
export function streamOf(pieces: Iterable<Uint8Array>, type = 'text/event-stream') {
  const iterator = pieces[Symbol.iterator]();
  const body = new ReadableStream({
    pull(controller) {
      const { done, value } = iterator.next();
      if (done) controller.close();
      else controller.enqueue(value);
    },
  });
  return new Response(body, { headers: { 'content-type': type } });
}
