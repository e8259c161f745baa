import assert from 'node:assert/strict';
import { setImmediate as tick } from 'node:timers/promises';
import { RunAgentInputSchema } from '@ag-ui/core/schemas';
import { Conversation } from '../../../src/headless/index.js';
import { ScriptedAgent } from '../../../src/testing/index.js';

export const render = () => '';

/** A conversation with a scripted agent, and a record of what it reports. */
export function start(script, options = {}) {
  const agent = new ScriptedAgent(script);
  const chat = new Conversation({ agent, ...options });
  const errors = [];
  const warnings = [];
  const statuses = [];
  chat.on('error', (problem) => errors.push(problem));
  chat.on('warning', (problem) => warnings.push(problem));
  chat.on('status', (status) => statuses.push(status));
  return {
    agent,
    chat,
    registry: chat.registry,
    errors,
    warnings,
    statuses,
    card: (id) => chat.card(chat.call(id)),
    props: (id) => chat.card(chat.call(id)).props,
    interrupts: () =>
      chat.entries.filter(({ kind }) => kind === 'interrupt').map((entry) => chat.card(entry)),
    /** The history of request `n`, a line for each message, once it has passed the protocol's own schema. */
    sent(n) {
      RunAgentInputSchema.parse(agent.requests[n]);
      return agent.requests[n].messages.map(describe);
    },
  };
}

export function describe({ role, content, toolCalls, toolCallId }) {
  if (role === 'tool') return `${toolCallId} = ${content}`;
  return toolCalls ? `call ${toolCalls.map(({ id }) => id).join(' ')}` : `${role}: ${content}`;
}

export async function until(test) {
  for (let i = 0; !test(); i++) {
    assert.ok(i < 200_000, `never came true: ${test}`);
    await tick();
  }
}

/** Waits until the chat has nothing left to do by itself. */
export async function rest(chat) {
  await tick();
  await until(() => chat.status === 'idle' || chat.status === 'waiting');
}
