// Conversations that stand for tabs and devices, and a host's store that can be made to misbehave.
import assert from 'node:assert/strict';
import { setImmediate as tick } from 'node:timers/promises';
import { defaultPorts } from '../../../src/headless/default-ports.js';
import { Conversation } from '../../../src/headless/index.js';
import { MemoryStore } from '../../../src/storage/memory.js';
import { ScriptedAgent } from '../../../src/testing/index.js';

/** Lets all that needs no timer happen. */
export async function settle() {
  for (let i = 0; i < 3; i++) await tick();
}

export async function until(test) {
  for (let i = 0; !test(); i++) {
    assert.ok(i < 200_000, `never came true: ${test}`);
    await tick();
  }
}

/** Replaces the timers, and gives a function that lets time pass in steps. */
export function fakeClock(t) {
  t.mock.timers.enable({ apis: ['setTimeout', 'setInterval'] });
  return async (ms, step = 50) => {
    await settle();
    for (let passed = 0; passed < ms; passed += step) {
      t.mock.timers.tick(step);
      await settle();
    }
  };
}

/** A `threadStore` with only the four methods. Set `before` to delay or fail its calls. */
export function hostStore(memory = new MemoryStore()) {
  const store = { memory, calls: [], before: (_method) => undefined };
  for (const method of ['list', 'load', 'save', 'delete']) {
    store[method] = async (...args) => {
      store.calls.push(method);
      await store.before(method);
      return memory[method](...args);
    };
  }
  return store;
}

/** One browser: a store for each value of `persist`. Conversations that share it are its tabs. */
export function browser() {
  const stores = new Map();
  const storeOf = (namespace) =>
    stores.get(namespace) ?? stores.set(namespace, new MemoryStore()).get(namespace);
  return { storeOf, ports: { ...defaultPorts, openLocalStore: async (namespace) => storeOf(namespace) } };
}

export const echo = () => new ScriptedAgent(({ messages }) => `Re ${messages.at(-1).content}`);

/** A conversation that has finished restoring. */
export async function open({ threadId = 't', ports = defaultPorts, ...given }) {
  const options = { agent: echo(), ...given };
  const chat = new Conversation(options, undefined, ports);
  const errors = [];
  chat.on('error', (problem) => errors.push(problem));
  chat.registry.registerHumanInTheLoop({ name: 'ask', render: () => '' });
  chat.openThread(threadId);
  const release = chat.retain();
  await settle();
  await until(() => chat.status !== 'connecting');
  return { chat, errors, options, release, agent: options.agent };
}

export const texts = (chat) => chat.turns.map(({ text }) => text);
export const lastPart = (chat) => chat.turns.at(-1).parts.at(-1);

/** All that a memory store holds, as text. */
export async function dump(memory, ids) {
  return JSON.stringify(await Promise.all(ids.map((id) => memory.load(id))));
}

// The code that syncs is loaded on first use, which must not take time in the middle of a test.
await open({ threadStore: hostStore() });
await open({ ports: browser().ports, persist: 'warm-up' });
