// A page with a chat, on which a test acts as a person would. It watches for all that must never happen.
import assert from 'node:assert/strict';
import { setImmediate } from 'node:timers/promises';
import fc from 'fast-check';
import * as z from 'zod';
import { defaultPorts } from '../../../src/headless/default-ports.js';
import { Conversation, type RunAgentInput } from '../../../src/headless/index.js';
import { FakeRuntime } from './fake-runtime.js';
import { assertValidRequest, transcript } from './harness.js';
import type { Reply } from './replies.js';

export const acts = fc.array(
  fc.record({
    kind: fc.constantFrom(
      ...(['send', 'step', 'finish', 'finish', 'finish', 'answer', 'answer'] as const).flatMap((kind) => [
        kind,
        kind,
        kind,
      ]),
      ...(['decline', 'stop', 'retry', 'edit', 'regenerate', 'switch', 'reload', 'drop'] as const),
      ...(['regenerate', 'selectBranch', 'selectBranch', 'deleteBranch'] as const),
    ),
    /** Which row, or how many events. */
    n: fc.nat(7),
    /** The next act comes in the same tick. */
    hasty: fc.constantFrom(false, false, false, true),
  }),
  { minLength: 3, maxLength: 16, size: 'max' },
);
type Act = (typeof acts extends fc.Arbitrary<infer V> ? V : never)[number];

const parameters = z.object({ n: z.number().default(0) });

export class Page {
  chat!: Conversation;
  readonly server: FakeRuntime;
  /** What went wrong where it could not be thrown. */
  readonly faults: unknown[] = [];
  readonly counts = { requests: 0, handlers: 0, answers: 0 };
  /** The calls whose handlers have run, as `thread call`, and the handlers that have yet to return. */
  readonly #ran = new Set<string>();
  readonly #working: (() => void)[] = [];
  /** How many requests a person has asked for, and whether the browser has results to report. */
  #asked = 0;
  #results = false;

  constructor(
    private readonly runtime: boolean,
    replies: Reply[],
  ) {
    this.server = new FakeRuntime(replies, (input) => this.#note(() => this.#checkRequest(input)));
    this.#load('one');
  }

  async act({ kind, n = 0, hasty }: Pick<Act, 'kind'> & Partial<Act>) {
    const { chat } = this;
    const pick = <T>(list: readonly T[]) => list[n % list.length];
    if (['stop', 'switch', 'reload'].includes(kind)) this.#expectNothing();
    if (kind === 'send') this.#ask(() => chat.send('Hi'));
    if (kind === 'step' || kind === 'finish') this.#advance(kind === 'step' ? n + 1 : Infinity);
    if (kind === 'answer' || kind === 'decline') pick(this.#questions(kind === 'answer'))?.();
    if (kind === 'drop') this.server.dropConnections();
    if (kind === 'stop') chat.stop();
    if (kind === 'retry') this.#ask(() => chat.retry());
    if (kind === 'switch') chat.openThread(chat.threadId === 'one' ? 'two' : 'one');
    if (kind === 'reload') await this.#reload();
    const turn = pick(chat.turns);
    if (turn && (kind === 'edit' || kind === 'regenerate')) {
      this.#ask(() => (kind === 'edit' ? chat.edit(turn.id, 'Edited') : chat.regenerate(turn.id)));
      this.#forgetAbsentCalls();
    }
    const fork = pick(chat.turns.filter(({ branch }) => branch.count > 1));
    if (fork && (kind === 'selectBranch' || kind === 'deleteBranch')) {
      if (kind === 'deleteBranch') chat.deleteBranch(fork.id);
      else chat.selectBranch(fork.id, (fork.branch.index + 1) % fork.branch.count);
      this.#forgetAbsentCalls();
    }
    if (!hasty) await this.#tick();
  }

  /** Lets runs and handlers finish, after which the chat must be at rest. */
  async settle() {
    await this.#tick();
    for (let round = 0; this.server.busy || this.#working.length; round++) {
      assert(round < 50, 'the chat keeps going');
      this.#advance(Infinity);
      await this.#tick();
    }
    assert.match(this.chat.status, /idle|waiting/);
  }

  async assertOneMoreSendWorks() {
    this.server.replies = [];
    await this.settle();
    let sent = false;
    this.#ask(() => this.chat.send('Last').then(() => (sent = true)));
    await this.settle();
    if (this.#messageHasToWait()) {
      for (const answer of this.#questions(true)) answer();
      await this.settle();
    }
    assert.deepEqual(transcript(this.chat).slice(-2), ['user: Last', 'assistant: Fine']);
    assert.deepEqual([sent, this.chat.status, this.chat.failure], [true, 'idle', undefined]);
  }

  /**
   * LangGraph's older interrupts cannot be cancelled, so a message waits for their answer. So it does for a question
   * that an earlier answer to an interrupt has let through.
   */
  #messageHasToWait() {
    const { chat } = this;
    return chat.entries.some((entry) => {
      if (entry.kind !== 'interrupt') return false;
      if (entry.status === 'open') return !entry.cancellable;
      return entry.status === 'resolved' && chat.call(entry.interrupt.toolCallId ?? '')?.state === 'asking';
    });
  }

  #load(threadId: string) {
    const address = this.runtime ? { runtimeUrl: '/runtime' } : { agentUrl: '/agent' };
    const ports = { ...defaultPorts, waitForNetwork: async () => {} };
    const chat = new Conversation({ fetch: this.server.fetch, ...address }, undefined, ports);
    this.chat = chat;
    chat.registry.registerHumanInTheLoop({ name: 'ask', description: '', parameters, render: () => '' });
    chat.registry.registerFrontendTool({
      name: 'act',
      description: '',
      parameters,
      handler: async ({ n }, { toolCall, agent }) => {
        const key = `${agent.threadId} ${toolCall.id}`;
        this.#note(() => assert(!this.#ran.has(key), `the handler ran twice for ${key}`));
        this.#ran.add(key);
        this.counts.handlers++;
        this.#results = true;
        if (n === 2) await new Promise<void>((resolve) => this.#working.push(resolve));
        if (n === 0) throw new Error('No number');
      },
    });
    chat.on('error', ({ code, cause }) => {
      if (code === 'request-failed') this.faults.push(cause);
      else if (code === 'invalid-arguments') this.#results = true;
      else if (code !== 'handler-failed') this.#expectNothing();
    });
    chat.openThread(threadId);
    chat.retain();
  }

  /** A runtime replays the thread. Without one, the host has kept the messages. */
  async #reload() {
    const { threadId, messages } = this.chat;
    this.chat.newThread();
    this.#load(threadId);
    if (!this.runtime) this.chat.messages = messages;
    await this.#tick();
    this.#forgetAbsentCalls();
  }

  /** A call that a person has removed, or of which the new page cannot know, may be made anew. */
  #forgetAbsentCalls() {
    for (const key of this.#ran) {
      const [threadId, id] = key.split(' ');
      if (threadId !== this.chat.threadId || !this.chat.call(id!)) this.#ran.delete(key);
    }
  }

  #advance(count: number) {
    this.server.advance(count);
    for (const finish of this.#working.splice(0)) finish();
  }

  #questions(agree: boolean) {
    return this.chat.entries.flatMap((entry) => {
      if (entry.kind === 'text' || (entry.kind === 'interrupt' && entry.status !== 'open')) return [];
      const { property, props } = this.chat.card(entry);
      const answer =
        property === 'interrupt'
          ? agree
            ? props.resolve
            : props.cancel
          : 'respond' in props && props.respond;
      return answer ? () => (this.counts.answers++, this.#ask(() => answer(agree))) : [];
    });
  }

  #ask(action: () => unknown) {
    this.#asked++;
    void action();
  }

  #expectNothing() {
    this.#asked = 0;
    this.#results = false;
  }

  #checkRequest(input: RunAgentInput) {
    this.counts.requests++;
    const resumes = input.resume?.map(({ interruptId }) => interruptId) ?? [];
    const interrupts = this.chat.entries.flatMap((entry) =>
      entry.kind === 'interrupt' ? entry.interrupt : [],
    );
    assertValidRequest(
      input,
      interrupts.filter(({ id }) => resumes.includes(id)).map(({ toolCallId }) => toolCallId),
    );

    assert(this.#asked || this.#results, 'a request was posted unasked');
    // A resume goes ahead of the message that asked for it, so that one act leads to two requests.
    const isResume = input.resume || input.forwardedProps.command;
    if (!this.#results && !(isResume && this.chat.queued.length)) this.#asked--;
    this.#results = false;
  }

  async #tick() {
    await setImmediate();
    if (this.faults.length) throw this.faults[0];
    const { chat } = this;
    if (chat.status === 'running' || chat.status === 'connecting') return;
    const rows = transcript(chat);
    const ids = chat.messages.map(({ id }) => id);
    assert.equal(new Set(ids).size, ids.length, 'two messages have one id');
    assert.equal(
      new Set(chat.entries.map(({ key }) => key)).size,
      chat.entries.length,
      'two rows have one key',
    );

    const spins = chat.status === 'idle' ? / (inProgress|executing|\(open\))$/ : / inProgress$/;
    assert.deepEqual(
      rows.filter((row) => spins.test(row)),
      [],
      `a card spins while the chat is ${chat.status}`,
    );
    assert(
      !chat.entries.some(
        (entry) => ('streaming' in entry && entry.streaming) || ('live' in entry && entry.live),
      ),
      'a message spins',
    );
    if (chat.status === 'waiting')
      assert(this.#questions(true).length, 'the chat waits, with nothing to answer');
    if (!chat.queued.length) this.#expectNothing();
  }

  #note(check: () => void) {
    try {
      check();
    } catch (fault) {
      this.faults.push(fault);
    }
  }
}
