import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import fc from 'fast-check';
import { responses } from './support/ai-sdk-arbitraries.js';
import { chatWithRoute, type Chunk, CUT, HANG, output, readWithSdk, SDKS } from './support/ai-sdk-route.js';
import { until } from './support/chat.js';

const settings = { seed: Number(process.env.SEED ?? 1), numRuns: Number(process.env.RUNS ?? 60) };

/** The chat leaves out the start of a step that has nothing in it, which means the same to the SDK. */
const withoutEmptySteps = (parts: Chunk[]) =>
  parts.filter(({ type }, i) => type !== 'step-start' || parts[i + 1]?.type !== 'step-start');

/** A response that continues a message opens with the outcome of each approval that was just answered. */
function outcomesOf({ messages }: any): Chunk[] {
  const answered = messages.at(-1).parts.filter(({ state }: Chunk) => state === 'approval-responded');
  return answered.map(({ toolCallId, approval, input }: Chunk) => {
    assert.equal(approval.signature, `signed ${input.id}`);
    return approval.approved ? output(toolCallId, 'Refunded') : { type: 'tool-output-denied', toolCallId };
  });
}

for (const [major, sdk] of Object.entries(SDKS)) {
  describe(`random threads with the AI SDK ${major}`, () => {
    it("sends a reply back exactly as the SDK's own client does, also from a saved thread", async () => {
      const property = fc.asyncProperty(responses(Number(major), { leaveOpen: false }), async (response) => {
        const chunks = response('call');
        const first = chatWithRoute([chunks], { sdk });
        await first.chat.send('hello');
        assert.deepEqual([...first.errors, ...first.warnings], []);

        const reopened = chatWithRoute([], { sdk });
        reopened.chat.messages = JSON.parse(JSON.stringify(first.chat.messages));
        const expected = await readWithSdk(sdk, chunks);
        for (const { chat, bodies } of [first, reopened]) {
          await chat.send('again');
          const sent = bodies.at(-1).messages[1];
          assert.deepEqual(sent.parts, withoutEmptySteps(expected.parts));
          assert.deepEqual(sent.metadata, expected.metadata);
        }
      });
      await fc.assert(property, settings);
    });

    it('makes only requests that the SDK accepts, whatever the person and the network do', async () => {
      const script = fc.record({
        response: responses(Number(major), { leaveOpen: true }),
        ending: fc.constantFrom(undefined, undefined, undefined, HANG, CUT, 'error', 'abort'),
        length: fc.nat(30),
      });
      const action = fc.constantFrom(
        'send',
        'approve',
        'approve',
        'decline',
        'cancel',
        'stop',
        'retry',
        'edit',
        'regenerate',
        'reopen',
      );
      const scripts = fc.array(script, { minLength: 2, maxLength: 5 });

      const property = fc.asyncProperty(
        scripts,
        fc.array(action, { minLength: 3, maxLength: 8 }),
        async (replies, actions) => {
          let hanging = false;
          const page = chatWithRoute(
            (body) => {
              const { response, ending, length } = replies[page.bodies.length - 1] ?? {};
              const chunks = [...outcomesOf(body), ...(response?.(`call-${page.bodies.length}`) ?? [])];
              if (!ending) return chunks;
              hanging = ending === HANG;
              const last =
                ending === HANG || ending === CUT ? ending : { type: ending, errorText: 'Overloaded' };
              return [...chunks.slice(0, length), last];
            },
            { sdk },
          );
          const { chat } = page;
          const tool = { description: '', parameters: { type: 'object' } };
          chat.registry.registerFrontendTool({ ...tool, name: 'highlight', handler: () => ({ row: 3 }) });
          chat.registry.registerFrontendTool({
            ...tool,
            name: 'broken',
            handler: () => assert.fail('Broken'),
          });

          const question = () => page.partsOf('interrupt').find(({ status }) => status === 'open');
          const acts = {
            send: () => chat.send('hello'),
            approve: () => question()?.resolve({ approved: true }),
            decline: () => question()?.resolve({ approved: false, reason: 'No' }),
            cancel: () => question()?.cancel(),
            stop: () => chat.stop(),
            retry: () => chat.retry(),
            edit: () => chat.edit(chat.turns.findLast(({ role }) => role === 'user')!.id, 'edited'),
            regenerate: () => chat.regenerate(),
            reopen() {
              chat.messages = JSON.parse(JSON.stringify(chat.messages));
            },
          };
          for (const name of ['send', ...actions, 'send'] as const) {
            void acts[name]();
            await until(() => hanging || chat.status === 'idle' || chat.status === 'waiting');
            if (!hanging) continue;
            await new Promise((resolve) => setTimeout(resolve, 20));
            hanging = false;
            chat.stop();
          }
          chat.stop();
          assert.deepEqual(page.refusals, []);
          assert.deepEqual(
            page.errors.filter((error) => !/Overloaded|was reset|Broken/.test(error)),
            [],
          );
        },
      );
      await fc.assert(property, settings);
    });
  });
}
