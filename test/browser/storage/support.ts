import { openDB } from 'idb';
import { Conversation } from '../../../src/headless/index.js';
import { ScriptedAgent } from '../../../src/testing/index.js';

export const pause = { pause: true };
export const render = () => '';
export const ask = (id) => ({ tool: 'ask', args: { id }, id });
export const lines = (messages) =>
  messages.map(({ role, content, toolCalls }) =>
    toolCalls ? `call ${toolCalls[0].id}` : `${role}: ${content}`,
  );
export const task = () => new Promise((resolve) => setTimeout(resolve, 5));
export async function until(test) {
  while (!(await test())) await task();
}

/** The value of `persist` in the test that is running. */
export let namespace;
const tabs = [];
beforeEach(() => {
  namespace = crypto.randomUUID();
});
afterEach(() => Promise.all(tabs.splice(0).map((tab) => tab.close())));

/** A conversation as another tab, or the same page after a reload, would have it. */
export async function open(agent = new ScriptedAgent([]), { threadId = 't', persist = namespace } = {}) {
  const chat = new Conversation({ agent, persist });
  const errors = [];
  const ran = [];
  chat.on('error', (problem) => errors.push(problem));
  chat.registry.registerHumanInTheLoop({ name: 'ask', render });
  chat.registry.registerFrontendTool({
    name: 'act',
    handler: async (_, { toolCall }) => (ran.push(toolCall.id), tab.gate),
  });
  chat.openThread(threadId);
  const release = chat.retain();
  const tab = {
    chat,
    agent,
    errors,
    ran,
    gate: undefined,
    props: (id) => chat.card(chat.call(id)).props,
    rest: () => until(() => ['idle', 'waiting'].includes(chat.status)),
    async close() {
      release();
      await task();
      await chat.listThreads(); // It waits for the last write.
    },
  };
  tabs.push(tab);
  await task();
  await until(() => chat.status !== 'connecting');
  return tab;
}

export async function withDatabase(use, version?) {
  const database = await openDB(`copilot-chat:${namespace}`, version);
  try {
    return await use(database);
  } finally {
    database.close();
  }
}
export const records = () => withDatabase((database) => database.getAll('records'));

/** Counts, or with `fault` breaks, the writes of records while `action` runs. */
export async function watchWrites(action, fault?) {
  const { put } = IDBObjectStore.prototype;
  const keys = [];
  IDBObjectStore.prototype.put = function (value, ...rest) {
    if (this.name === 'records') keys.push(value.key);
    if (fault && this.name === 'threads') throw fault;
    return put.call(this, value, ...rest);
  };
  try {
    await action();
  } finally {
    IDBObjectStore.prototype.put = put;
  }
  return keys;
}
