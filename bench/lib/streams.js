// What the agent can say. The user's message names the stream to play.
import { randomUUID } from 'node:crypto';
import { END, markdown, oneBlock, rowsArgs } from './content.js';
import { labels } from './page.js';

const split = (text, size) => text.match(new RegExp(`[^]{1,${size}}`, 'g'));

function textEvents(text, size) {
  const messageId = randomUUID();
  return [
    { type: 'TEXT_MESSAGE_START', messageId, role: 'assistant' },
    ...split(text, size).map((delta) => ({ type: 'TEXT_MESSAGE_CONTENT', messageId, delta })),
    { type: 'TEXT_MESSAGE_END', messageId },
  ];
}

function toolEvents(toolCallName, args) {
  const toolCallId = randomUUID();
  return [
    { type: 'TOOL_CALL_START', toolCallId, toolCallName, parentMessageId: randomUUID() },
    ...split(JSON.stringify(args), 16).map((delta) => ({ type: 'TOOL_CALL_ARGS', toolCallId, delta })),
    { type: 'TOOL_CALL_END', toolCallId },
    { type: 'TOOL_CALL_RESULT', toolCallId, messageId: randomUUID(), role: 'tool', content: '{"ok":true}' },
  ];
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
  thenText(Array.from({ length: count }, () => toolEvents(name, args)).flat(), labels[name](args));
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
