// Random acts on branches, compared with a plain tree of texts. Every message has a text of its own.
import assert from 'node:assert/strict';
import { setImmediate } from 'node:timers/promises';
import fc from 'fast-check';
import { defaultPorts } from '../../../src/headless/default-ports.js';
import { Conversation, type RunAgentInput } from '../../../src/headless/index.js';
import { MemoryStore } from '../../../src/storage/memory.js';
import { FakeRuntime } from './fake-runtime.js';
import { assertValidRequest } from './harness.js';

/** A message, by its id or its text, with the alternatives that can follow it. */
interface ModelNode {
  name: string;
  children: ModelNode[];
  selected?: ModelNode;
}

const setups = fc.record({ forkThreads: fc.boolean(), persist: fc.boolean() });
const acts = fc.array(
  fc.record({
    kind: fc.constantFrom('send', 'edit', 'regenerate', 'select', 'select', 'delete', 'reload'),
    n: fc.nat(11),
  }),
  { minLength: 4, maxLength: 14, size: 'max' },
);

const nameOf = ({ role, id, content }: any): string => (role === 'user' ? content : id);
const pathsOf = ({ children }: ModelNode): string[][] =>
  children.length ? children.flatMap((child) => pathsOf(child).map((rest) => [child.name, ...rest])) : [[]];

function addChild(parent: ModelNode, name: string): ModelNode {
  parent.selected = { name, children: [] };
  parent.children.push(parent.selected);
  return parent.selected;
}

class BranchPage {
  #chat!: Conversation;
  readonly #root: ModelNode = { name: '', children: [] };
  readonly #store = new MemoryStore();
  readonly #requests: RunAgentInput[] = [];
  readonly #server = new FakeRuntime([], (input) => this.#requests.push(input));

  constructor(private readonly options: { forkThreads: boolean; persist: boolean }) {}

  /** The root, and then the selected messages. */
  get #path(): ModelNode[] {
    const path = [this.#root];
    while (path.at(-1)!.selected) path.push(path.at(-1)!.selected!);
    return path;
  }

  async open() {
    const ports = { ...defaultPorts, openLocalStore: async () => this.#store };
    const options = { runtimeUrl: '/runtime', fetch: this.#server.fetch, ...this.options };
    this.#chat = new Conversation(options, undefined, ports);
    this.#chat.openThread('one');
    this.#chat.retain();
    await this.#settle();
  }

  async act(kind: string, n: number) {
    const chat = this.#chat;
    const path = this.#path;
    const text = `Message ${this.#requests.length}`;
    const userIndex = (n * 2) % chat.turns.length;
    const forks = chat.turns.filter(({ branch }) => branch.count > 1);
    const fork = forks[n % forks.length];
    const parent = fork && path[chat.turns.indexOf(fork)];

    if (kind === 'send') await this.#run(addChild(path.at(-1)!, text), () => chat.send(text));
    if (kind === 'edit') {
      await this.#run(addChild(path[userIndex], text), () => chat.edit(chat.turns[userIndex].id, text));
    }
    if (kind === 'regenerate') {
      await this.#run(path[userIndex + 1], () => chat.regenerate(chat.turns[userIndex + 1].id));
    }
    if (kind === 'select' && fork) {
      parent.selected = parent.children[n % fork.branch.count];
      chat.selectBranch(fork.id, n % fork.branch.count);
    }
    if (kind === 'delete' && fork) {
      parent.children.splice(fork.branch.index, 1);
      parent.selected = parent.children[Math.max(0, fork.branch.index - 1)];
      chat.deleteBranch(fork.id);
    }
    if (kind === 'reload') await this.#reload();
    await this.#settle();
    assert.deepEqual(this.#chat.messages.map(nameOf), this.#names());
  }

  /** Without a store, only a run can tell the server what was selected or deleted. */
  async #reload() {
    if (!this.options.persist) await this.act('send', 0);
    this.#chat.newThread();
    await this.#settle();
    await this.open();
    assert.deepEqual(this.#chat.messages.map(nameOf), this.#names());
    assert.deepEqual(this.#visitBranches(this.#root, 0), pathsOf(this.#root));
  }

  /** The messages of each branch. A replay knows only the selection on the last path, so the rest is set again. */
  #visitBranches(node: ModelNode, depth: number): string[][] {
    const chat = this.#chat;
    const count = chat.turns[depth]?.branch.count ?? 0;
    if (!count) return [chat.messages.map(nameOf)];
    assert.equal(count, node.children.length);
    const branches = node.children.flatMap((child, index) => {
      chat.selectBranch(chat.turns[depth].id, index);
      return this.#visitBranches(child, depth + 1);
    });
    chat.selectBranch(chat.turns[depth].id, node.children.indexOf(node.selected!));
    return branches;
  }

  async #run(question: ModelNode, ask: () => unknown) {
    question.selected = undefined;
    const count = this.#requests.length;
    void ask();
    await this.#settle();
    const [request, ...others] = this.#requests.slice(count);
    assertValidRequest(request);
    assert.deepEqual([request.messages.map(nameOf), others], [this.#names(), []]);
    if (this.options.forkThreads) this.#assertServerThreadOnlyGrows(request);
    addChild(question, `fine-${this.#requests.length}`);
  }

  /** A server with a memory must never hold a message that the request lacks, such as an earlier reply to it. */
  #assertServerThreadOnlyGrows(request: RunAgentInput) {
    const previous = this.#requests.findLast(
      (each) => each !== request && each.threadId === request.threadId,
    );
    if (!previous) return;
    const remembered = [...previous.messages.map(nameOf), `fine-${this.#requests.indexOf(previous) + 1}`];
    assert.deepEqual(request.messages.map(nameOf).slice(0, remembered.length), remembered);
  }

  #names(): string[] {
    return this.#path.slice(1).map(({ name }) => name);
  }

  async #settle() {
    do {
      this.#server.advance();
      await setImmediate();
    } while (this.#chat.status !== 'idle');
  }
}

export async function checkBranches(numRuns: number, seed: number) {
  const property = fc.asyncProperty(setups, acts, async (options, sequence) => {
    const page = new BranchPage(options);
    await page.open();
    for (const { kind, n } of [{ kind: 'send', n: 0 }, ...sequence, { kind: 'reload', n: 0 }]) {
      await page.act(kind, n);
    }
  });
  await fc.assert(property, { numRuns, seed, unbiased: true });
}
