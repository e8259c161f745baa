// Random replies: what an agent means to say, and what goes wrong with the events on their way.
import fc from 'fast-check';
import type { RunAgentInput } from '../../../src/headless/index.js';
import * as wire from './events.js';

const oneOf = fc.constantFrom;

/** `#` becomes the number of the request and `user` the id of its last message. The others come up again and again. */
const id = oneOf('a#', 'b#', 'c#', 'a#', 'b#', 'c#', 'a', 'b', 'a-2', 'a-result', 'user');
const toolName = oneOf('act', 'act', 'ask', 'ask', 'search');
const json = oneOf(...[1, 2, 1, 2, 1, 2].map((n) => `{"n":${n}}`), '', '{"n":"one"}', '{"n":', '[]');

const part = fc.record({
  kind: oneOf(
    ...([
      'text',
      'text',
      ...Array<'call'>(10).fill('call'),
      'answered',
      'result',
      'chunks',
      'reasoning',
      'thinking',
    ] as const),
    ...(['activity', 'state', 'snapshot', 'snapshot', 'legacy interrupt'] as const),
  ),
  id,
  other: id,
  toolName,
  json,
  /** Which messages a snapshot omits, renames and repeats. */
  bits: fc.noBias(fc.nat()),
});

const fault = fc.record({
  kind: oneOf('drop', 'double', 'move', 'null', 'garble', 'cut'),
  at: fc.nat(40),
  to: fc.nat(40),
});

export const replies = fc.array(
  fc.record({
    parts: fc.array(part, { minLength: 1, maxLength: 6 }),
    ending: oneOf(
      ...Array<'success'>(8).fill('success'),
      'interrupt',
      'interrupt',
      'error',
      'cancelled',
      'http',
      'network',
    ),
    faults: fc.array(fault, { maxLength: 3 }),
  }),
  { minLength: 2, maxLength: 5 },
);

type Value<T> = T extends fc.Arbitrary<infer V> ? V : never;
/** With `keepsStart`, no fault touches the event by which a replay knows the run. */
export type Reply = Value<typeof replies>[number] & { keepsStart?: boolean };
type Part = Value<typeof part>;

const GARBAGE = [7, '', true, [], [null], {}, { type: 'interrupt' }];

function snapshotOf({ id, other, toolName, json, bits }: Part, { messages }: RunAgentInput) {
  const all = [
    ...messages,
    wire.assistant(other, 'Said', [id, toolName, json]),
    ...(bits % 2 ? [wire.tool(id, 'held')] : []),
  ];
  return wire.snapshot(
    ...all.flatMap((message, i) => {
      const fate = (bits >> (1 + 3 * (i % 10))) % 8;
      return [[], [{ ...message, id: `${message.id}'` }], [message, message]][fate] ?? [message];
    }),
  );
}

function eventsOfPart(part: Part, input: RunAgentInput): object[] {
  const { id, other, toolName, json, bits } = part;
  const call = [
    wire.start(id, toolName, bits % 3 ? other : undefined),
    wire.args(id, json.slice(0, 3)),
    wire.args(id, json.slice(3)),
    wire.end(id),
  ];
  switch (part.kind) {
    case 'text':
      return wire.text(id, 'Said');
    case 'call':
      return call;
    case 'answered':
      return [...call, wire.result(id, 'found', other)];
    case 'result':
      return [wire.result(id, bits % 2 ? 'late' : 'Forwarded to client')];
    case 'chunks':
      return [
        { type: 'TEXT_MESSAGE_CHUNK', messageId: other, delta: 'Said' },
        { type: 'TOOL_CALL_CHUNK', toolCallId: id, toolCallName: toolName, delta: json.slice(0, 3) },
        { type: 'TOOL_CALL_CHUNK', delta: json.slice(3) },
      ];
    case 'reasoning':
      return [
        ...wire.reasoning(id, 'Hm'),
        {
          type: 'REASONING_ENCRYPTED_VALUE',
          subtype: bits % 2 ? 'message' : 'tool-call',
          entityId: id,
          encryptedValue: 'x',
        },
      ];
    case 'thinking':
      return ['START', 'CONTENT', 'END'].map((step) => ({
        type: `THINKING_TEXT_MESSAGE_${step}`,
        delta: 'Hm',
      }));
    case 'activity':
      return [
        wire.activity(id, { list: [] }),
        wire.activityPatch(id, { op: 'add', path: '/list/-', value: 1 }),
      ];
    case 'state':
      return [wire.state({ list: [] }), wire.patch({ op: 'add', path: '/list/0', value: 1 })];
    case 'snapshot':
      return [snapshotOf(part, input)];
    case 'legacy interrupt':
      return [{ type: 'CUSTOM', name: 'on_interrupt', value: 'Sure?' }];
  }
}

/** The events of a reply to the `count`th request. `echo` is the input as a runtime repeats it. */
export function eventsOf(reply: Reply, input: RunAgentInput, count: number, echo?: RunAgentInput): object[] {
  const { threadId, runId } = input;
  const real = (id: string) =>
    id === 'user' ? (input.messages.at(-1)?.id ?? id) : id.replace('#', `${count}`);
  const parts = reply.parts.map((part) => ({ ...part, id: real(part.id), other: real(part.other) }));
  const interrupts = parts
    .slice(-2)
    .map(({ id, bits }) => ({ id, reason: bits % 2 ? 'tool_call' : 'confirmation', toolCallId: id }));
  const events: object[] = [
    { type: 'RUN_STARTED', threadId, runId, input: echo },
    ...parts.flatMap((part) => eventsOfPart(part, input)),
    reply.ending === 'error'
      ? { type: 'RUN_ERROR', message: 'Broken' }
      : { type: 'RUN_FINISHED', threadId, runId, outcome: { type: reply.ending, interrupts } },
  ];

  const kept = events.splice(0, reply.keepsStart ? 1 : 0);
  for (const { kind, at, to } of reply.faults) {
    const i = at % events.length;
    const event = events[i];
    if (!event) break;
    const fields = Object.keys(event);
    const field = fields[to % fields.length]!;
    if (kind === 'drop' || kind === 'move') events.splice(i, 1);
    if (kind === 'move') events.splice(to % (events.length + 1), 0, event);
    if (kind === 'double') events.splice(i + (to % 4), 0, event);
    if (kind === 'null') events[i] = { ...event, [field]: null };
    if (kind === 'garble') events[i] = { ...event, [field]: GARBAGE[(at + to) % GARBAGE.length] };
    if (kind === 'cut') events.length = i;
  }
  return [...kept, ...events];
}
