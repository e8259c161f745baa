// Each kind of part in a UI message stream: what the person sees of it, and what goes back to the route.
import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { DefaultChatTransport } from 'ai';
import {
  askApproval,
  call,
  chatWithRoute,
  CUT,
  HANG,
  output,
  reply,
  step,
  text,
  toResponse,
} from './support/ai-sdk-route.js';
import { openChat, until } from './support/chat.js';

const typesOf = (message: any) => message.parts.map(({ type }: any) => type);

describe('a request to an AI SDK route', () => {
  it("is what the SDK's own transport posts, with the page's tools and context", async () => {
    const { chat, bodies } = chatWithRoute([], { forwardedProps: { model: 'small', id: 'not the thread' } });
    const parameters = { type: 'object', properties: {} };
    chat.registry.registerFrontendTool({
      name: 'now',
      description: 'The time',
      parameters,
      handler: () => '',
    });
    chat.registry.addContext({ description: 'The page', value: 'orders' });
    await chat.send('hello');

    let expected: object = {};
    const transport = new DefaultChatTransport({
      body: { model: 'small' },
      async fetch(_url, init) {
        expected = JSON.parse(init!.body as string);
        return toResponse([]);
      },
    });
    await transport.sendMessages({
      chatId: chat.threadId,
      messages: [{ id: chat.messages[0]!.id, role: 'user', parts: [{ type: 'text', text: 'hello' }] }],
      trigger: 'submit-message',
      messageId: undefined,
      abortSignal: undefined,
    });
    assert.deepEqual(bodies[0], {
      ...expected,
      tools: { now: { description: 'The time', parameters } },
      context: [{ description: 'The page', value: 'orders' }],
    });
  });

  it('names the message that it continues, regenerates or edits', async () => {
    const { chat, bodies } = chatWithRoute([
      [{ type: 'start', messageId: 'first' }, ...step(text('One'))],
      [{ type: 'start', messageId: 'second' }, ...step(call('c1', 'now'))],
    ]);
    chat.registry.registerFrontendTool({ name: 'now', description: '', handler: () => 'noon' });
    await chat.send('hello');
    const prompt = chat.messages[0]!.id;
    await chat.regenerate();
    await chat.edit(chat.turns[0]!.id, 'goodbye');
    assert.deepEqual(
      bodies.map(({ id, trigger, messageId }) => [id, trigger, messageId]),
      [
        [chat.threadId, 'submit-message', undefined],
        [chat.threadId, 'regenerate-message', 'first'],
        [chat.threadId, 'submit-message', 'second'],
        [chat.threadId, 'submit-message', prompt],
      ],
    );
  });

  it('carries attachments as file parts', async () => {
    const { chat, bodies } = chatWithRoute([]);
    await chat.send([
      {
        type: 'document',
        source: { type: 'data', value: 'AAAA', mimeType: 'text/csv' },
        metadata: { filename: 'a.csv' },
      },
      { type: 'image', source: { type: 'url', value: 'https://files.example/a' } },
    ]);
    assert.deepEqual(bodies[0].messages[0].parts, [
      { type: 'file', mediaType: 'text/csv', filename: 'a.csv', url: 'data:text/csv;base64,AAAA' },
      { type: 'file', mediaType: 'image/*', url: 'https://files.example/a' },
    ]);
  });

  it('divides a history from elsewhere into steps', async () => {
    const { chat, bodies } = chatWithRoute([]);
    const toolCalls = [
      { id: 'c1', type: 'function' as const, function: { name: 'find', arguments: '{"id":1}' } },
    ];
    chat.messages = [
      { id: 'u1', role: 'user', content: 'Find it' },
      { id: 'a1', role: 'assistant', content: 'Looking', toolCalls },
      { id: 't1', role: 'tool', toolCallId: 'c1', content: '12345678901234567890' },
      { id: 'a2', role: 'assistant', content: 'Found' },
    ];
    await chat.send('thanks');
    const sent = bodies[0].messages[1];
    assert.deepEqual(typesOf(sent), ['step-start', 'text', 'tool-find', 'step-start', 'text']);
    assert.equal(sent.parts[2].output, '12345678901234567890');
  });
});

describe('a reply from an AI SDK route', () => {
  it('shows reasoning, and returns its signature even if it has no text', async () => {
    const providerMetadata = { openai: { reasoningEncryptedContent: 'sealed' } };
    const { chat, bodies, partsOf } = chatWithRoute([
      reply(
        step(
          [
            { type: 'reasoning-start', id: 'a' },
            { type: 'reasoning-end', id: 'a', providerMetadata },
          ],
          [
            { type: 'reasoning-start', id: 'b' },
            { type: 'reasoning-delta', id: 'b', delta: 'Hmm' },
          ],
          text('Yes'),
          [
            { type: 'text-start', id: 'c' },
            { type: 'text-end', id: 'c', providerMetadata },
          ],
        ),
      ),
    ]);
    await chat.send('hello');
    assert.equal(partsOf('reasoning').at(-1).text, 'Hmm');
    assert.equal(chat.turns[1]!.text, 'Yes');
    await chat.send('again');
    const { parts } = bodies[1].messages[1];
    assert.deepEqual(parts[1], { type: 'reasoning', id: 'a', text: '', state: 'done', providerMetadata });
    assert.deepEqual(parts[4], { type: 'text', text: '', state: 'done', providerMetadata });
  });

  it('gives a card the preliminary result as its progress, and does not send it as the result', async () => {
    const { chat, bodies, partsOf } = chatWithRoute([
      [...step(call('c1', 'export'), { ...output('c1', { done: 1 }), preliminary: true }), HANG],
    ]);
    void chat.send('hello');
    await until(() => partsOf('toolCall')[0]?.progress);
    const [{ status, progress, result }] = partsOf('toolCall');
    assert.deepEqual([status, progress, result], ['executing', { done: 1 }, undefined]);
    chat.stop();
    await chat.send('again');
    assert.equal(bodies[1].messages[1].parts[1].state, 'output-error');
  });

  it('shows the input that the server will use, where that is not what the model wrote', async () => {
    const { chat, partsOf, warnings } = chatWithRoute([
      reply(
        step(
          { type: 'tool-input-start', toolCallId: 'c1', toolName: 'refund' },
          { type: 'tool-input-delta', toolCallId: 'c1', inputTextDelta: '{"id":"A1"}' },
          call('c1', 'refund', { id: 'A1', amount: 900 }),
          askApproval('c1', { reason: 'More than 500' }),
        ),
      ),
    ]);
    await chat.send('hello');
    assert.deepEqual(partsOf('toolCall')[0].args, { id: 'A1', amount: 900 });
    assert.equal(partsOf('interrupt')[0].interrupt.message, 'More than 500');
    assert.deepEqual(warnings, []);
  });

  it('keeps the free text that a tool takes as its input', async () => {
    const { chat, bodies, partsOf } = chatWithRoute([
      reply(
        step(
          { type: 'tool-input-start', toolCallId: 'c1', toolName: 'sql', inputEncoding: 'text' },
          { type: 'tool-input-delta', toolCallId: 'c1', inputTextDelta: 'SELECT 1' },
          call('c1', 'sql', 'SELECT 1'),
          output('c1', 1),
        ),
      ),
    ]);
    await chat.send('hello');
    await chat.send('again');
    assert.deepEqual(partsOf('toolCall')[0].args, { value: 'SELECT 1' });
    assert.equal(bodies[1].messages[1].parts[1].input, 'SELECT 1');
  });

  it('tells calls apart that a provider gave the same id', async () => {
    const { chat, bodies, partsOf, answer } = chatWithRoute([
      reply(
        step(call('call_0', 'next'), output('call_0', 'page 2')),
        step(call('call_0', 'next'), askApproval('call_0')),
      ),
      reply(output('call_0', 'page 3')),
    ]);
    await chat.send('hello');
    await answer({ approved: true });
    assert.deepEqual(
      partsOf('toolCall').map(({ result }) => result),
      ['page 2', 'page 3'],
    );
    assert.equal(bodies[1].messages[1].parts[3].toolCallId, 'call_0');
  });

  it('shows files and sources', async () => {
    const cited = { type: 'source', sourceType: 'url', id: 's3', url: 'https://b.example/' };
    const { chat, partsOf } = chatWithRoute([
      reply(
        step(
          { type: 'source-url', sourceId: 's1', url: 'https://a.example/', title: 'A' },
          { type: 'source-document', sourceId: 's2', mediaType: 'application/pdf', title: 'Manual' },
          text('Look').slice(0, 2),
          { type: 'text-end', id: '0', citations: [{ source: cited }, { source: cited }] },
          { type: 'file', mediaType: 'image/png', url: 'data:image/png;base64,AAAA' },
        ),
      ),
    ]);
    await chat.send('hello');
    assert.deepEqual(typesOf(chat.turns[1]), ['text', 'file']);
    assert.deepEqual(partsOf('file')[0].file, {
      type: 'image',
      source: { type: 'data', value: 'AAAA', mimeType: 'image/png' },
    });
    assert.deepEqual(chat.turns[1]!.sources, [
      { title: 'A', url: 'https://a.example/' },
      { title: 'Manual' },
      { url: 'https://b.example/' },
    ]);
  });

  it('shows data as an activity that later responses can replace, and only announces transient data', async () => {
    const progress = (percent: number) => ({ type: 'data-progress', id: 'p', data: { percent } });
    const { chat, bodies, partsOf } = chatWithRoute([
      [progress(10), ...reply(step(call('c1', 'now'), { type: 'data-toast', data: 'Hi', transient: true }))],
      reply(progress(100), step(text('Done'))),
    ]);
    const announced: unknown[] = [];
    chat.on('event', (event) => event.name === 'data-toast' && announced.push(event.value));
    chat.registry.registerFrontendTool({ name: 'now', description: '', handler: () => 'noon' });
    await chat.send('hello');
    await chat.send('again');
    const activities = partsOf('activity').map(({ activityType, content }) => [activityType, content]);
    assert.deepEqual(activities, [['progress', { percent: 100 }]]);
    assert.deepEqual(announced, ['Hi']);
    assert.deepEqual(typesOf(bodies[2].messages[1]), [
      'data-progress',
      'step-start',
      'tool-now',
      'step-start',
      'text',
    ]);
    assert.deepEqual(bodies[2].messages[1].parts[0], progress(100));
  });

  it('takes back a step that the server tries again', async () => {
    const { chat, partsOf } = chatWithRoute([
      reply(
        step(text('One')),
        step(text('Wrong').slice(0, 2), call('c1', 'now'), { type: 'reset-step' }, text('Two')),
      ),
    ]);
    chat.registry.registerFrontendTool({ name: 'now', description: '', handler: () => assert.fail() });
    await chat.send('hello');
    assert.equal(chat.turns[1]!.text, 'One\n\nTwo');
    assert.deepEqual(partsOf('toolCall'), []);
  });

  it('keeps the metadata of a message when a step is taken back', async () => {
    const metadata = { type: 'message-metadata', messageMetadata: { model: 'small' } };
    const { chat, bodies } = chatWithRoute([reply(step(metadata, { type: 'reset-step' }, text('Two')))]);
    await chat.send('hello');
    await chat.send('again');
    assert.deepEqual(bodies[1].messages[1].metadata, { model: 'small' });
  });

  it("shows a steering message as the user's, and returns it inside the reply", async () => {
    const steering = { type: 'steering-message', id: 's', parts: [{ type: 'text', text: 'Shorter' }] };
    const { chat, bodies, transcript } = chatWithRoute([
      reply(step(text('One')), steering, step(text('Two'))),
    ]);
    await chat.send('hello');
    assert.deepEqual(transcript(), ['user: hello', 'assistant: One', 'user: Shorter', 'assistant: Two']);
    await chat.send('again');
    assert.deepEqual(typesOf(bodies[1].messages[1]), [
      'step-start',
      'text',
      'steering-message',
      'step-start',
      'text',
    ]);
  });
});

describe('approvals over the AI SDK', () => {
  const twoApprovals = reply(
    step(call('c1', 'refund'), askApproval('c1'), call('c2', 'refund'), askApproval('c2')),
  );

  it('sends the answers together, and shows how each call ended', async () => {
    const { chat, bodies, partsOf, answer } = chatWithRoute([
      twoApprovals,
      reply(output('c1', 'Refunded'), { type: 'tool-output-denied', toolCallId: 'c2' }),
    ]);
    await chat.send('hello');
    await answer({ approved: true });
    assert.equal(bodies.length, 1);
    await answer({ approved: false, reason: 'Too much' });
    assert.deepEqual(
      bodies[1].messages[1].parts.slice(1).map(({ state, approval }: any) => [state, approval]),
      [
        ['approval-responded', { id: 'approval-c1', approved: true }],
        ['approval-responded', { id: 'approval-c2', approved: false, reason: 'Too much' }],
      ],
    );
    const [approved, declined] = partsOf('toolCall');
    assert.deepEqual([approved.result, approved.error], ['Refunded', undefined]);
    assert.equal(declined.error.kind, 'cancelled');
  });

  it('tells the model of edited arguments although the handler then fails', async () => {
    const { chat, bodies, partsOf } = chatWithRoute([reply(step(call('c1', 'pay', { euros: 900 })))]);
    chat.registry.registerFrontendTool({
      name: 'pay',
      needsApproval: true,
      allowEdit: true,
      handler: () => Promise.reject(new Error('Below the minimum')),
    });
    await chat.send('hello');
    await partsOf('toolCall')[0].approval.approve({ args: { euros: 1 } });
    await until(() => bodies[1]);
    assert.match(bodies[1].messages[1].parts[1].errorText, /called with \{"euros":1\}.*Below the minimum/s);
  });

  it('runs an approved call although a message is written in place of the other answer', async () => {
    const { chat, bodies, partsOf, answer } = chatWithRoute([twoApprovals, reply(output('c1', 'Refunded'))]);
    await chat.send('hello');
    await answer({ approved: true });
    await chat.send('never mind');
    const statesIn = (body: any) => body.messages[1].parts.slice(1).map(({ state }: any) => state);
    assert.deepEqual(statesIn(bodies[1]), ['approval-responded', 'output-denied']);
    assert.deepEqual(statesIn(bodies[2]), ['output-available', 'output-denied']);
    assert.equal(partsOf('toolCall')[0].result, 'Refunded');
  });
});

describe('the end of a response from an AI SDK route', () => {
  const halfText = [{ type: 'start' }, ...text('Half').slice(0, 2)];

  it('needs no start and no finish', async () => {
    const { chat, errors, warnings, transcript } = chatWithRoute([text('Hi')]);
    await chat.send('hello');
    assert.deepEqual([transcript()[1], errors, warnings], ['assistant: Hi', [], []]);
  });

  it('is not the first finish, where a route merges two streams', async () => {
    const { chat } = chatWithRoute([[...reply(step(text('One'))), ...reply(step(text('Two')))]]);
    await chat.send('hello');
    assert.equal(chat.turns[1]!.text, 'One\n\nTwo');
  });

  for (const [name, last, error] of [
    ['an error', { type: 'error', errorText: 'Overloaded' }, /^run-failed: Overloaded$/],
    ['an abort', { type: 'abort' }, /^$/],
    ['a broken connection', CUT, /^network: /],
  ] as const) {
    it(`keeps the text so far after ${name}, marked as interrupted`, async () => {
      const { chat, errors } = chatWithRoute([[...halfText, last]]);
      await chat.send('hello');
      assert.deepEqual([chat.turns[1]!.text, chat.turns[1]!.interrupted], ['Half', true]);
      assert.match(errors.join(), error);
    });
  }

  it('is a failure if the stream closes early', async () => {
    const body = halfText.map((chunk) => `data: ${JSON.stringify(chunk)}\n\n`).join('');
    const { chat, errors } = chatWithRoute([], { fetch: async () => new Response(body) });
    await chat.send('hello');
    assert.match(errors.join(), /^incomplete-run/);
  });

  it('says which protocol to set if the route speaks the other one', async () => {
    const agUi = chatWithRoute([[{ type: 'RUN_STARTED' }]]);
    await agUi.chat.send('hello');
    assert.match(agUi.errors.join(), /^wrong-protocol: .*Remove protocol="ai-sdk"/);

    for (const chunks of [reply(step(text('Hi'))), text('Hi')]) {
      const aiSdk = openChat({ agentUrl: '/api/chat', fetch: async () => toResponse(chunks) });
      await aiSdk.chat.send('hello');
      assert.match(aiSdk.errors.join(), /^wrong-protocol: .*Set protocol="ai-sdk"/);
    }
  });
});
