// What the agent can say. The user's message names the stream to play.
import { randomUUID } from 'node:crypto';
import { END, markdown, oneBlock, rowsArgs, thread } from './content.js';
import { labels } from './page.js';

const split = (text, size) => text.match(new RegExp(`[^]{1,${size}}`, 'g'));

function textEvents(text, size, messageId = randomUUID()) {
  return [
    { type: 'TEXT_MESSAGE_START', messageId, role: 'assistant' },
    ...split(text, size).map((delta) => ({ type: 'TEXT_MESSAGE_CONTENT', messageId, delta })),
    { type: 'TEXT_MESSAGE_END', messageId },
  ];
}

const callEvents = (toolCallId, toolCallName, deltas, parentMessageId = randomUUID()) => [
  { type: 'TOOL_CALL_START', toolCallId, toolCallName, parentMessageId },
  ...deltas.map((delta) => ({ type: 'TOOL_CALL_ARGS', toolCallId, delta })),
  { type: 'TOOL_CALL_END', toolCallId },
];

const resultEvent = (toolCallId, content, messageId = randomUUID()) => ({
  type: 'TOOL_CALL_RESULT',
  toolCallId,
  messageId,
  role: 'tool',
  content,
});

function toolEvents(name, args, result = '{"ok":true}') {
  const id = randomUUID();
  return [...callEvents(id, name, split(JSON.stringify(args), 16)), resultEvent(id, result)];
}

const repeat = (count, make) => Array.from({ length: count }, (_, index) => make(index));

function choicePickerEvent(count) {
  const options = repeat(count, (n) => ({ label: `Option ${n}`, value: `${n}` }));
  const components = [
    { id: 'root', component: 'ChoicePicker', label: 'Pick', value: { path: '/n' }, options },
  ];
  const catalogId = 'https://a2ui.org/specification/v0_9/basic_catalog.json';
  const operations = [
    { version: 'v0.9', createSurface: { surfaceId: 's', catalogId } },
    { version: 'v0.9', updateComponents: { surfaceId: 's', components } },
  ];
  const content = { a2ui_operations: operations };
  return { type: 'ACTIVITY_SNAPSHOT', messageId: randomUUID(), activityType: 'a2ui-surface', content };
}

const renamedSnapshot = (count) => ({
  type: 'MESSAGES_SNAPSHOT',
  messages: thread(count).map((message) => ({ ...message, id: randomUUID() })),
});

/** A thread as a runtime replays it: a run for each message of the user, with each text in one piece. */
export function replayOf(threadId, messages) {
  const runs = [];
  for (const message of messages) {
    const { id, role, content, toolCalls = [] } = message;
    if (role === 'user') runs.push({ runId: `run-${id}`, messages: [message], events: [] });
    const { events } = runs.at(-1);
    if (role === 'assistant') events.push(...textEvents(content, content.length, id));
    if (role === 'tool') events.push(resultEvent(message.toolCallId, content, id));
    for (const call of toolCalls) {
      events.push(...callEvents(call.id, call.function.name, [call.function.arguments], id));
    }
  }
  return runs.flatMap(({ runId, messages, events }) => [
    { type: 'RUN_STARTED', threadId, runId, input: { threadId, runId, messages } },
    ...events,
    { type: 'RUN_FINISHED', threadId, runId },
  ]);
}

/** A state of 200 bytes for each patch that follows it. */
function stateEvents(patches) {
  const snapshot = rowsArgs(patches * 200);
  const patch = (_, i) => ({
    type: 'STATE_DELTA',
    delta: [{ op: 'replace', path: `/rows/${(i * 7919) % snapshot.rows.length}/note`, value: `note ${i}` }],
  });
  return [{ type: 'STATE_SNAPSHOT', snapshot }, ...Array.from({ length: patches }, patch)];
}

const text = (body, deltaSize) => ({ rate: 1000, body, events: textEvents(body, deltaSize), expect: [END] });
const thenText = (events, ...expect) => ({
  rate: 2000,
  events: [...events, ...textEvents(END, 16)],
  expect: [END, ...expect],
});
const calls = (name, args, count = 1) =>
  thenText(repeat(count, () => toolEvents(name, args)).flat(), labels[name](args));
const block = (kind) => (kB) => text(oneBlock(kind, kB * 1000), 40);

const KINDS = {
  hello: () => ({ ...text('Hello there. ENDOFHELLO', 4), expect: ['ENDOFHELLO'] }),
  tokens: (kB) => text(markdown(kB * 1000), 4),
  markdown: (kB) => text(markdown(kB * 1000), 40),
  rows: (kB) => calls('show_rows', rowsArgs(kB * 1000)),
  doc: (kB) => calls('write_doc', { text: markdown(kB * 1000) }),
  // No page has a renderer for this tool, so the chat draws its built-in card.
  unregistered: () => thenText(toolEvents('get_weather', { city: 'Oslo' }), 'get_weather'),
  fence: block('fence'),
  table: block('table'),
  list: block('list'),
  paragraph: block('paragraph'),
  cards: (count) => calls('show_rows', rowsArgs(250), count),
  patches: (count) => thenText(stateEvents(count)),
  // The browser answers these calls, and its follow-up gets `end`.
  handlers: (count) => ({
    rate: 2000,
    events: repeat(count, (n) => callEvents(randomUUID(), 'act', [JSON.stringify({ n })])).flat(),
    expect: [END],
  }),
  end: () => thenText([]),
  calls: (count) => thenText(repeat(count, (n) => toolEvents('get_weather', { n })).flat()),
  keys: (count) =>
    calls('write_doc', { text: 'Keys', ...Object.fromEntries(repeat(count, (n) => [`key${n}`, n])) }),
  renamed: (count) => thenText([renamedSnapshot(count)]),
  opening: (kB) => text(`\`\`\`${'a'.repeat(kB * 1000)}\ncode\n\`\`\`\n\n${END}`, 400),
  choices: (count) => thenText([choicePickerEvent(count)], `Option ${count - 1}`),
  result: (kB) => thenText(toolEvents('get_weather', {}, JSON.stringify(rowsArgs(kB * 1000)))),
};

/**
 * The stream with a name such as `rows 200`: its `events`, their `rate` a second, the strings to `expect` on the
 * page at its end, and for text the `body`. A third word, as in `rows 200 4`, multiplies the rate.
 */
export function streamNamed(name) {
  const [kind, size, speed = 1] = name.split(' ');
  const stream = KINDS[kind](Number(size));
  return { ...stream, rate: stream.rate * speed };
}
