import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import fc from 'fast-check';
import * as z from 'zod';
import { leafParts } from '../../src/core/view-model/leaf-parts.js';
import { defaultPorts } from '../../src/headless/default-ports.js';
import { Conversation } from '../../src/headless/index.js';
import { Recorder, Replay, ScriptedAgent } from '../../src/testing/index.js';
import { nextTask, viewOf } from '../support/replay.js';

const REPLIES = {
  text: () => ['Two words'],
  reasoning: () => [{ reasoning: 'Hm' }, 'So'],
  serverTool: () => [{ tool: 'search', args: { query: 'a long query' }, result: { hits: 2 } }, 'Found'],
  unanswered: () => [{ tool: 'unknown' }],
  handler: () => [{ tool: 'save', args: { count: 1 } }],
  throwingHandler: () => [{ tool: 'save', args: { count: 0 } }],
  invalidArguments: () => [{ tool: 'save', args: { count: 'one' } }],
  brokenArguments: () => [{ tool: 'save', args: '{"count":' }],
  slowHandler: () => [{ tool: 'slow' }, { tool: 'save', args: { count: 2 } }],
  approvals: () => [20, 3, 30].map((count) => ({ tool: 'remove', args: { count } })),
  oneApproval: () => [{ tool: 'remove', args: { count: 20 } }],
  noFollowUp: () => [{ tool: 'highlight' }],
  component: () => [{ tool: 'chart', args: { bars: [1, 2] } }],
  questions: () => [{ tool: 'ask' }, { tool: 'ask' }, 'Take your time'],
  interrupts: () => [{ interrupt: [{ message: 'One?' }, { message: 'Two?' }] }],
  toolInterrupt: ({ runId }) => [
    { tool: 'book', id: runId },
    { interrupt: { reason: 'tool_call', toolCallId: runId } },
  ],
  langGraphInterrupt: () => [{ type: 'CUSTOM', name: 'on_interrupt', value: 'Which city?' }],
  activity: () => [{ activity: 'plan', content: { done: 0 } }, { state: { step: 1 } }],
  snapshot: ({ messages, runId }) => [
    {
      type: 'MESSAGES_SNAPSHOT',
      messages: [...messages, { id: `${runId}-s`, role: 'assistant', content: 'All' }],
    },
  ],
  echo: (input) => [{ type: 'RUN_STARTED', runId: input.runId, threadId: input.threadId, input }, 'Echoed'],
  noStart: ({ runId }) => ({
    events: [
      { type: 'TEXT_MESSAGE_CHUNK', delta: 'Bare' },
      { type: 'RUN_FINISHED', runId },
    ],
  }),
  error: () => ['Half', { error: 'Overloaded' }],
  disconnect: () => ['Half', { disconnect: true }],
  serverCalls: () => ['a', 'b', 'c'].map((query) => ({ tool: 'search', args: { query }, result: query })),
  subagent: ({ runId }) => [
    { type: 'SUBAGENT_STARTED', subagentRunId: runId, name: 'Researcher' },
    { type: 'TOOL_CALL_START', subagentRunId: runId, toolCallId: runId, toolCallName: 'remove' },
    { type: 'TOOL_CALL_ARGS', subagentRunId: runId, toolCallId: runId, delta: '{"count":20}' },
    { type: 'TOOL_CALL_END', subagentRunId: runId, toolCallId: runId },
    { type: 'SUBAGENT_FINISHED', subagentRunId: runId },
  ],
  refusal: () => {
    throw new Error('Refused');
  },
};

const pick = (items, index) => items[index % items.length];
const turnOf = (chat, role, index) =>
  pick(
    chat.turns.filter((turn) => turn.role === role),
    index,
  )?.id ?? 'none';
const partsOf = (chat) => chat.turns.flatMap((turn) => leafParts(turn.parts));
const openInterrupt = (chat, index) =>
  pick(
    partsOf(chat).filter((part) => part.status === 'open'),
    index,
  );

const approvalOf = (chat, index) =>
  pick(
    partsOf(chat).filter((part) => part.approval),
    index,
  )?.approval;

/** Each gets the chat, and a number to choose by. */
const ACTS = {
  send: (chat, n) => chat.send(`Message ${n}`),
  sendFile(chat) {
    const { attachments } = chat.draft;
    chat.draft = { attachments: [] };
    return chat.send(attachments);
  },
  run: (chat) => chat.run(),
  runAction: (chat, n) => chat.runAction({ description: 'pressed Book', forwardedProps: { n } }),
  stop: (chat) => chat.stop(),
  retry: (chat) => chat.retry(),
  edit: (chat, n) => chat.edit(turnOf(chat, 'user', n), `Edit ${n}`),
  regenerate: (chat, n) => chat.regenerate(n % 2 ? turnOf(chat, 'assistant', n) : undefined),
  selectBranch: (chat, n) =>
    chat.selectBranch(
      pick(
        chat.turns.filter((turn) => turn.branch.count > 1),
        n,
      )?.id ?? 'none',
      n % 2,
    ),
  deleteBranch: (chat, n) =>
    chat.deleteBranch(
      pick(
        chat.turns.filter((turn) => turn.branch.count > 1),
        n,
      )?.id ?? 'none',
    ),
  rate: (chat, n) => chat.rate(turnOf(chat, 'assistant', n), pick(['up', 'down', null], n)),
  setState: (chat, n) => chat.setState({ n }),
  setMessages(chat, n) {
    chat.messages = chat.messages.slice(0, n);
  },
  newThread: (chat) => chat.newThread(),
  respond: (chat, n) =>
    pick(
      partsOf(chat).filter((part) => part.respond),
      n,
    )?.respond(pick(['Yes', { n }, undefined], n)),
  resolve: (chat, n) => openInterrupt(chat, n)?.resolve({ approved: n % 2 === 0 }),
  setCardState: (chat, n) =>
    pick(
      partsOf(chat).filter((part) => part.setCardState),
      n,
    )?.setCardState({ n }),
  approve: (chat, n) =>
    approvalOf(chat, n)?.approve(
      pick([undefined, { always: true }, { args: { count: 1 } }, { args: { count: 'all' } }], n),
    ),
  decline: (chat, n) => approvalOf(chat, n)?.decline(pick(['Too many', undefined], n)),
  typeInApproval: (chat, n) => approvalOf(chat, n)?.setCardState({ n }),
  revokeGrant: (chat) =>
    partsOf(chat)
      .find((part) => part.revokeGrant)
      ?.revokeGrant(),
  cancel: (chat, n) => openInterrupt(chat, n)?.cancel(),
};

function registerTools(chat, slow) {
  const { registry } = chat;
  const save = ({ count }) => {
    if (count === 0) throw new Error('Nothing to save');
    return { saved: count };
  };
  registry.registerFrontendTool({ name: 'save', parameters: z.object({ count: z.number() }), handler: save });
  registry.registerFrontendTool({ name: 'slow', handler: slow });
  registry.registerFrontendTool({ name: 'highlight', followUp: false, handler: () => 'Lit' });
  registry.registerFrontendTool({
    name: 'remove',
    parameters: z.object({ count: z.number() }),
    needsApproval: ({ count }) => count > 10 && `This removes ${count}.`,
    allowEdit: true,
    allowAlways: true,
    handler: save,
  });
  registry.registerComponent({ name: 'chart', render: () => '' });
  registry.registerHumanInTheLoop({ name: 'ask', render: () => '' });
}

/** An agent whose runs outlive their connections. Each of `cuts` breaks one stream after that many events. */
function rejoinableAgent(script, cuts, hold) {
  const runs = new Map();
  const remainingCuts = [...cuts];
  async function* stream(runId) {
    const cut = remainingCuts.shift();
    for (const [index, event] of (runs.get(runId) ?? []).entries()) {
      await hold();
      if (index === cut) throw new Error('The socket closed.');
      yield event;
    }
  }
  return {
    async *run(input) {
      const events = [];
      for await (const event of script.run(input)) events.push(event);
      runs.set(input.runId, events);
      yield* stream(input.runId);
    },
    rejoin: ({ runId }) => stream(runId),
  };
}

/** Runs a live chat in which each event, slow handler and wait to rejoin goes on only when a move says so. */
async function recordLive(replies, moves, cuts) {
  const held = [];
  const hold = () => new Promise((release) => held.push(release));
  const script = new ScriptedAgent(replies.map((name) => REPLIES[name]));
  const { run, rejoin } = rejoinableAgent(script, cuts ?? [], hold);
  const options = {
    agent: cuts ? { run, rejoin } : { run },
    upload: async ({ name }) => ({ url: `https://files.example/${name}` }),
  };
  const chat = new Conversation(options, undefined, { ...defaultPorts, waitForNetwork: hold });
  registerTools(chat, async (_args, { progress }) => {
    await hold();
    progress({ percent: 50 });
    await hold();
    return 'Done';
  });
  const recorder = new Recorder(chat);

  for (const { act, n, events } of moves) {
    if (act === 'sendFile') await chat.attach([new File(['Notes'], `${n}.txt`)]);
    void ACTS[act](chat, n);
    // With -1, the next act follows in the same tick.
    if (events >= 0) await nextTask();
    for (let count = 0; count < events && held.length > 0; count++) {
      held.shift()();
      await nextTask();
    }
  }
  await nextTask();
  return { chat, file: recorder.save() };
}

const likelyActs = [
  'approve',
  'approve',
  'approve',
  'decline',
  'send',
  'send',
  'send',
  'send',
  'stop',
  'retry',
  'respond',
  'respond',
  'resolve',
  'resolve',
  ...Object.keys(ACTS),
];
const move = fc.record({
  act: fc.constantFrom(...likelyActs),
  n: fc.nat(5),
  events: fc.constantFrom(-1, 0, 2, 3, 5, 8, 40, 40, 40),
});
const replies = fc.array(fc.constantFrom(...Object.keys(REPLIES)), { minLength: 8, maxLength: 8 });
const moves = fc.array(move, { minLength: 4, maxLength: 14 });
const cuts = fc.option(fc.array(fc.nat(8), { maxLength: 8 }), { freq: 2, nil: undefined });
const settings = { seed: Number(process.env.SEED ?? 17), numRuns: Number(process.env.RUNS ?? 150) };

/** A tool's schema is not recorded, and a call that lacks its own card is folded into a group as built-in cards are. */
function viewWithoutTools(chat) {
  const { status, failure, state, queued } = chat;
  const turns = chat.turns.map((turn) => ({ ...turn, parts: leafParts(turn.parts) }));
  return viewOf({ turns, status, failure, state, queued }, ['schema']);
}

describe('a saved recording', () => {
  for (const hasTools of [true, false]) {
    it(`replays to the live chat's turns, in a chat ${hasTools ? 'with' : 'without'} its tools`, async () => {
      const property = fc.asyncProperty(replies, moves, cuts, async (replies, moves, cuts) => {
        const { chat: live, file } = await recordLive(replies, moves, cuts);
        const replaying = new Conversation();
        if (hasTools) registerTools(replaying, () => assert.fail('A replay runs no handler.'));
        await new Replay(replaying, file).play();
        if (hasTools) assert.deepEqual(viewOf(replaying), viewOf(live));
        else assert.deepEqual(viewWithoutTools(replaying), viewWithoutTools(live));
      });
      await fc.assert(property, settings);
    });
  }
});
