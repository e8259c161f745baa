// Random responses of an AI SDK route.
import fc from 'fast-check';
import { askApproval, call, type Chunk, output, reply, step } from './ai-sdk-route.js';

/** Gives the chunks of a part, given an id that no other part of the thread has. */
type Part = (id: string) => Chunk[];

const words = fc.string({ minLength: 1, maxLength: 8 });
const key = fc.constantFrom('a', 'b', 'value');
const primitive = fc.oneof(fc.string(), fc.integer(), fc.boolean(), fc.constantFrom(null, '42', '{"a":1}'));
const object = fc.dictionary(key, fc.oneof(primitive, fc.dictionary(key, primitive)), {
  noNullPrototype: true,
});
const json = fc.oneof(primitive, object, fc.array(primitive, { maxLength: 2 }));
const providerMetadata = fc.option(
  object.map((acme) => ({ acme })),
  { nil: undefined },
);

const written = fc
  .tuple(
    fc.constantFrom('text', 'reasoning'),
    fc.array(words, { minLength: 1, maxLength: 3 }),
    providerMetadata,
    providerMetadata,
  )
  .map(([kind, deltas, atStart, later]): Part => () => [
    // Providers number the parts of each step afresh.
    { type: `${kind}-start`, id: '0', providerMetadata: atStart },
    ...deltas.map((delta) => ({ type: `${kind}-delta`, id: '0', delta })),
    { type: `${kind}-delta`, id: '0', delta: '', providerMetadata: later },
    { type: `${kind}-end`, id: '0' },
  ]);

const serverCall = fc
  .record({
    input: object,
    streamed: fc.option(object),
    details: fc.record(
      { dynamic: fc.constant(true), providerExecuted: fc.constant(true), title: words },
      { requiredKeys: [] },
    ),
    metadata: providerMetadata,
    preliminary: fc.array(json, { maxLength: 2 }),
    result: fc.oneof(
      json.map((value) => ({ type: 'tool-output-available', output: value })),
      words.map((errorText) => ({ type: 'tool-output-error', errorText })),
    ),
  })
  .map(({ input, streamed, details, metadata, preliminary, result }): Part => (toolCallId) => {
    const start = [
      { type: 'tool-input-start', toolCallId, toolName: 'search', ...details },
      { type: 'tool-input-delta', toolCallId, inputTextDelta: JSON.stringify(streamed) },
    ];
    return [
      ...(streamed ? start : []),
      { ...call(toolCallId, 'search', input), ...details, providerMetadata: metadata },
      ...preliminary.map((value) => ({ ...output(toolCallId, value), preliminary: true })),
      { ...result, toolCallId },
    ];
  });

const other = fc
  .oneof(
    fc.record({ type: fc.constantFrom('data-a', 'data-b'), id: fc.constantFrom(undefined, 'x'), data: json }),
    fc.record({ type: fc.constant('data-a'), data: json, transient: fc.constant(true) }),
    fc.record({ type: fc.constant('message-metadata'), messageMetadata: object }),
    fc.record({
      type: fc.constant('file'),
      mediaType: fc.constant('image/png'),
      url: fc.constantFrom('data:image/png;base64,AAAA', 'https://files.example/a.png'),
      providerMetadata,
    }),
    fc.record({ type: fc.constant('source-url'), sourceId: words, url: fc.constant('https://a.example/') }),
    fc.record({ type: fc.constant('source-document'), sourceId: words, mediaType: words, title: words }),
  )
  .map((chunk): Part => () => [{ ...chunk }]);

const newInSeven = fc.constantFrom<Part>(
  () => [{ type: 'custom', kind: 'acme.compaction', providerMetadata: { acme: { summary: 'x' } } }],
  () => [{ type: 'reasoning-file', mediaType: 'image/png', url: 'data:image/png;base64,AAAA' }],
  () => [{ type: 'reset-step' }],
  (id) => [
    call(id, 'refund'),
    askApproval(id, { isAutomatic: true }),
    { type: 'tool-approval-response', approvalId: `approval-${id}`, approved: false, reason: 'Policy' },
    { type: 'tool-output-denied', toolCallId: id },
  ],
  (id) => [
    call(id, 'refund'),
    askApproval(id, { isAutomatic: true }),
    { type: 'tool-approval-response', approvalId: `approval-${id}`, approved: true },
    output(id, 'Refunded'),
  ],
);

/** A call that the response leaves for the browser, or for a person, to answer. */
const openCall = fc.constantFrom<Part>(
  (id) => [call(id, 'highlight')],
  (id) => [call(id, 'broken')],
  (id) => [call(id, 'nobodyKnowsThis')],
  (id) => [call(id, 'refund', { id }), askApproval(id, { signature: `signed ${id}` })],
  (id) => [{ ...call(id, 'search', '{"cut'), type: 'tool-input-error', errorText: 'Invalid input' }],
);

/** A function that gives a response's chunks, with ids that start with the given prefix. */
export function responses(major: number, { leaveOpen }: { leaveOpen: boolean }) {
  const part = fc.oneof(written, serverCall, other, ...(major >= 7 ? [newInSeven] : []));
  const steps = fc.array(fc.array(part, { maxLength: 4 }), { maxLength: 3 });
  const open = fc.array(openCall, { maxLength: leaveOpen ? 3 : 0 });
  return fc.tuple(steps, written, open).map(([earlier, last, calls]) => (prefix: string): Chunk[] => {
    const chunksOf = (parts: Part[], i: number) =>
      step(...parts.map((each, j) => each(`${prefix}-${i}-${j}`)));
    return reply(...[...earlier, [last, ...calls]].map(chunksOf));
  });
}
