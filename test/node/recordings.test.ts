import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import { describe, it } from 'node:test';
import { HttpAgent } from '@ag-ui/client';
import fc from 'fast-check';
import type { RunAgentInput } from '../../src/headless/index.js';
import { run, toSse } from './wire/events.js';
import { assertValidRequest, streamOf, transcript, until, watch } from './wire/harness.js';

const folder = new URL('../fixtures/recordings/', import.meta.url);
const read = (file: string) => readFileSync(new URL(file, folder), 'utf8');

const BACKGROUND = ['user: Change the background', 'assistant: Changing it now.'];
const TEAL = 'set_background {"color":"teal"} -> ';
const TICKS = ['user: Go slow', 'assistant: tick tick tick tick tick  (cut off)'];
const TIME =
  '{"content":[{"type":"text","text":"2026-12-25T17:11:30.092Z"}],"structuredContent":{"time":"2026-12-25T17:11:30.092Z"}}';
const FORM = /^render_a2ui \{"surfaceId":"signup",.*"data":\{"name":"Ada"\}\} -> \{"status":"rendered"\}$/;
const COUNTER = 'user: Build a sandbox counter';
const sandbox = (result: string) =>
  new RegExp(
    `^generateSandboxedUi \\{"initialHeight":120,.*report\\(\\{count:n\\}\\)\\}"\\]\\} -> ${result}$`,
  );
const SNAPSHOT = '{"success":true,"snapshot":{"todos":[]}}';
const DELTA = '"delta":[{"op":"add","path":"/todos/-","value":"milk"}]}';

/** The rows of each recording, when no tool is registered and the history is that of its request. */
const TRANSCRIPTS: Record<string, (string | RegExp)[]> = {
  'a2ui-1': ['user: Show an a2ui form', 'activity: a2ui-surface', FORM],
  'a2ui-2': [
    'user: Show an a2ui form',
    FORM,
    'assistant: Tool said: User performed action "submit" on surface "signup" (component: send). Context: {"name":"Ada"}',
  ],
  'bare-agent-chunks': [...BACKGROUND, TEAL],
  'connect-after-error': ['user: Please fail'],
  'connect-empty': [],
  'connect-live': TICKS,
  'connect-open-generative-ui': [
    COUNTER,
    'activity: open-generative-ui',
    sandbox('UI generated'),
    'assistant: Tool said: UI generated',
  ],
  'connect-replay': [...BACKGROUND, `${TEAL}ok`, 'assistant: Tool said: ok'],
  'frontend-tool-1': [...BACKGROUND, TEAL],
  'frontend-tool-2': [...BACKGROUND, `${TEAL}ok`, 'assistant: Tool said: ok'],
  'hitl-1': ['user: Ask me to approve', 'confirm_action {"action":"Delete 3 files"} -> '],
  'hitl-2': [
    'user: Ask me to approve',
    'confirm_action {"action":"Delete 3 files"} -> {"approved":true}',
    'assistant: Tool said: {"approved":true}',
  ],
  'interrupt-1': [
    'user: Book a flight',
    'book_flight {"to":"Oslo"} executing',
    'interrupt: Book this flight? (open)',
  ],
  'interrupt-2': [
    'user: Book a flight',
    'book_flight {"to":"Oslo"} -> {"approved":true}',
    'assistant: Tool said: {"approved":true}',
  ],
  markdown: [
    'user: Show me markdown',
    /^assistant: # Hello\n\nSome \*\*bold\*\*, some `code`, a snowman ☃ and an emoji 🎉\.\n\n- one\n- two\n\n\| a \| b \|\n\| - \| - \|\n\| 1 \| 2 \|\n\n```js\nconsole\.log\("hi"\);\n```\n?$/,
  ],
  'mcp-app': [
    'user: Show the clock',
    `get-time {} -> ${TIME}`,
    'activity: mcp-apps',
    `assistant: Tool said: ${TIME}`,
  ],
  'open-generative-ui-1': [COUNTER, 'activity: open-generative-ui', sandbox('')],
  'open-generative-ui-2': [COUNTER, sandbox('UI generated'), 'assistant: Tool said: UI generated'],
  'open-generative-ui-plain': [COUNTER, sandbox('')],
  'parallel-tools-1': ['user: Do both in parallel', TEAL, 'set_title {"title":"Hi"} -> '],
  'parallel-tools-2': [
    'user: Do both in parallel',
    `${TEAL}ok`,
    'set_title {"title":"Hi"} -> {"title":"Hi"}',
    'assistant: Tool said: ok | {"title":"Hi"}',
  ],
  reasoning: ['user: Think about 6 x 7', 'reasoning: Six sevens make forty-two.', 'assistant: It is 42.'],
  'run-error': ['user: Please fail'],
  'run-error-plain': ['user: Please fail'],
  'server-tool': [
    'user: What is the weather?',
    'get_weather {"city":"Paris"} -> {"city":"Paris","celsius":21}',
    'assistant: Tool said: {"city":"Paris","celsius":21}',
  ],
  'single-route': ['user: Hello', 'assistant: You said: hello'],
  state: [
    'user: Update the state',
    `AGUISendStateSnapshot {"snapshot":{"todos":[]}} -> ${SNAPSHOT}`,
    `AGUISendStateDelta {${DELTA} -> {"success":true,${DELTA}`,
    `assistant: Tool said: ${SNAPSHOT} | {"success":true,${DELTA}`,
  ],
  stopped: TICKS,
  'stopped-in-tool-call': ['user: Crawl', 'confirm_action {} cancelled'],
  'thread-busy': ['user: Hello'],
  'unanswered-tool-call': ['user: Set the title', /^set_title .* -> $/, 'user: Hello'],
  'unknown-tool': [
    ...BACKGROUND,
    'set_background {"color":"teal"} failed',
    /^assistant: Tool said: Model tried to call unavailable tool .*AGUISendStateDelta\.$/,
  ],
};

const FAILURES: Record<string, string> = {
  'connect-after-error': 'The model is out of order',
  'run-error': 'The model is out of order',
  'run-error-plain': 'The model is out of order',
  'thread-busy': 'Thread already running',
  'unanswered-tool-call': 'Tool result is missing for tool call call-1.',
};

function inputOf(name: string): RunAgentInput {
  const { body } = JSON.parse(read(`${name}.request.json`));
  return body.body ?? body;
}

/** Plays a body as the answer to the recording's request. A replay is played on every connect. */
async function play(name: string, pieces = [Buffer.from(read(`${name}.sse`))]) {
  const isReplay = name.startsWith('connect');
  const requests: RunAgentInput[] = [];
  const watched = watch({
    runtimeUrl: '/runtime',
    async fetch(url, init) {
      if (url.endsWith('/info')) return new Response(read('info.json'));
      if (url.endsWith('/connect')) return streamOf(isReplay ? pieces : []);
      const isFirst = requests.push(JSON.parse(init.body as string)) === 1;
      return streamOf(isFirst && !isReplay ? pieces : [Buffer.from(toSse(run()))]);
    },
  });
  const { chat } = watched;
  async function open(threadId: string) {
    chat.openThread(threadId);
    await until(() => chat.status === 'idle');
  }
  if (isReplay) {
    chat.retain();
    await Promise.resolve();
    await open('thread');
  } else {
    chat.messages = inputOf(name).messages;
    await chat.run();
  }
  return { ...watched, requests, open };
}

async function assertPlays(name: string, pieces?: Buffer<ArrayBuffer>[]) {
  const played = await play(name, pieces);
  const expected = TRANSCRIPTS[name]!;
  const rows = transcript(played.chat);
  const matched = rows.map((row, i) =>
    expected[i] instanceof RegExp && expected[i].test(row) ? expected[i] : row,
  );
  assert.deepEqual(matched, expected);
  assert.deepEqual([played.chat.failure?.message, played.warnings], [FAILURES[name], []]);
  return played;
}

it('knows the transcript of every recording of a chat', () => {
  const names = readdirSync(folder).filter(
    (file) => file.endsWith('.sse') && !/^(mcp-proxy|suggest)/.test(file),
  );
  assert.deepEqual(names.map((file) => file.slice(0, -4)).sort(), Object.keys(TRANSCRIPTS).sort());
});

for (const name of Object.keys(TRANSCRIPTS)) {
  describe(name, () => {
    const body = read(`${name}.sse`);

    it('gives its transcript, and the thread goes on', async () => {
      const { chat, requests } = await assertPlays(name);
      await chat.send('More');
      for (const request of requests) assertValidRequest(request);
      assert.deepEqual([requests.at(-1)!.messages.at(-1)!.content, chat.failure], ['More', undefined]);
    });

    it('gives the same when cut at any byte, with any line end, and with a byte order mark', async () => {
      const sizes = fc.array(fc.integer({ min: 1, max: 90 }), { minLength: 1 });
      const property = fc.asyncProperty(
        sizes,
        fc.constantFrom('\r\n', '\r', '\n'),
        fc.constantFrom('\uFEFF', ''),
        async (sizes, lineEnd, mark) => {
          const bytes = Buffer.from(mark + body.replaceAll('\n', lineEnd));
          const pieces = [];
          for (let at = 0; at < bytes.length;)
            pieces.push(bytes.subarray(at, (at += sizes[pieces.length % sizes.length]!)));
          await assertPlays(name, pieces);
        },
      );
      await fc.assert(property, { seed: 1, numRuns: 6, examples: [[[1], '\r\n', '\uFEFF']] });
    });

    if (!FAILURES[name] && body) {
      it("gives the messages and the state that AG-UI's own client does", async () => {
        const fetch = async () => streamOf([Buffer.from(body)]);
        const official = new HttpAgent({ url: '/agent', fetch, initialMessages: inputOf(name).messages });
        await official.runAgent();
        const { chat } = await play(name);
        assert.deepEqual(chat.messages, official.messages);
        assert.deepEqual(chat.state, official.state);
      });
    }

    if (name.startsWith('connect') && body) {
      it('changes nothing when it is replayed over the thread that it made', async () => {
        const { chat, open, warnings } = await play(name);
        const { messages } = chat;
        const entries = [...chat.entries];
        await open('other');
        await open('thread');
        assert.equal(chat.entries.length, entries.length);
        chat.entries.forEach((entry, i) => assert.equal(entry, entries[i]));
        assert.equal(chat.messages, messages);
        assert.deepEqual(warnings, []);
      });
    }
  });
}
