// Acts on approvals as a host's own view would: through `turns` and nothing else.
import { setImmediate as tick } from 'node:timers/promises';
import * as z from 'zod';
import { leafParts } from '../../../src/core/view-model/leaf-parts.js';
import { defaultPorts } from '../../../src/headless/default-ports.js';
import { Conversation } from '../../../src/headless/index.js';
import { rest } from '../core/harness.js';

export const pay = (id, amount = 900) => ({ tool: 'pay', id, args: { amount } });

export function viewOf(chat) {
  const parts = (type) =>
    chat.turns.flatMap((turn) => leafParts(turn.parts)).filter((part) => part.type === type);
  const call = (id) => parts('toolCall').find(({ toolCallId }) => toolCallId === id);
  return {
    parts,
    call,
    interrupt: (index = 0) => parts('interrupt')[index],
    /** The ids of the calls whose approvals are open. */
    open: () => parts('toolCall').flatMap(({ approval }) => approval?.toolCallId ?? []),
    async approve(id, options) {
      const outcome = await call(id).approval.approve(options);
      await settle(chat);
      return outcome;
    },
    async decline(id, reason) {
      call(id).approval.decline(reason);
      await settle(chat);
    },
  };
}

/** Waits for a store's notices too, which pass without any status. */
export async function settle(chat) {
  await rest(chat);
  await tick();
  await rest(chat);
}

/** Registers `pay`, which needs approval, and returns the amounts that its handler gets. */
export function registerPay(chat, options = {}, paid = []) {
  chat.registry.registerFrontendTool({
    name: 'pay',
    parameters: z.object({ amount: z.number().max(1000) }),
    needsApproval: true,
    handler({ amount }) {
      paid.push(amount);
      return `Paid ${amount}`;
    },
    ...options,
  });
  return paid;
}

/** A page whose thread is in a store that others share. After `kill` it is gone with no goodbye, like a crashed tab. */
export function openTab(store, options, setUp) {
  let isAlive = true;
  const cleanups = [];
  const never = new Promise(() => {});
  function openChannel(id, listener) {
    const channel = store.openChannel(id, listener);
    cleanups.push(channel.close);
    async function lock(signal) {
      const release = await (isAlive ? channel.lock(signal) : never);
      cleanups.push(release);
      if (isAlive) return release;
      release();
      return never;
    }
    return { ...channel, lock, post: (notice) => isAlive && channel.post(notice) };
  }
  const ownStore = new Proxy(store, {
    get(_, name) {
      if (name === 'openChannel') return openChannel;
      if (name === 'save' && !isAlive) return () => never;
      return store[name]?.bind(store);
    },
  });
  const ports = { ...defaultPorts, openLocalStore: async () => ownStore };
  const chat = new Conversation({ persist: 'user', ...options }, undefined, ports);
  chat.openThread('thread');
  setUp?.(chat);
  chat.retain();
  return {
    chat,
    ...viewOf(chat),
    isAlive: () => isAlive,
    kill() {
      isAlive = false;
      for (const cleanup of cleanups) cleanup();
    },
  };
}
