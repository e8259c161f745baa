import type { Conversation } from '../../src/headless/index.js';

export const nextTask = () => new Promise((resolve) => setImmediate(resolve));

/** A UUID, or the short form of one that ends a part's key. */
const RANDOM_ID = /[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}|@[\da-f]{8}/g;

/**
 * All that a view draws, as JSON. Times are left out. Each random id becomes the number of its first appearance,
 * so that two chats are equal only if their ids correspond one to one.
 */
export function viewOf({ turns, status, failure, state, queued }: Conversation, ignored: string[] = []) {
  const view = {
    turns,
    status,
    state,
    queued: queued.map(({ text }) => text),
    failure: failure && [failure.code, failure.message],
  };
  const json = JSON.stringify(view, (key, value) => {
    if (key === 'createdAt' || ignored.includes(key)) return undefined;
    return typeof value === 'function' ? 'function' : value;
  });
  const ids = [...new Set(json.match(RANDOM_ID))];
  return JSON.parse(json.replace(RANDOM_ID, (id) => `id-${ids.indexOf(id)}`));
}
