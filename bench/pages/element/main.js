// The published script with its default settings. `element:persist` turns storage on, `element:ai-sdk` speaks the
// AI SDK's protocol, `element:a2ui` turns A2UI on, `element:byline` has a message renderer on every turn, and
// `closed` starts with no chat.
import { html } from '/product/copilot-chat.js';
import { toolLabel, url } from '../../lib/page.js';
import { schemas } from '../../lib/schemas.js';

const query = new URLSearchParams(location.search);
const tools = Object.entries(schemas).map(([name, parameters]) => ({
  name,
  parameters,
  render: ({ parameters }) => html`<div>${toolLabel(name, parameters)}</div>`,
}));

function open(properties) {
  const chat = Object.assign(document.createElement('copilot-chat'), { agentUrl: url, ...properties });
  for (const tool of tools) chat.registerRenderTool(tool);
  if (query.has('byline')) {
    chat.registerMessageRenderer({ position: 'before', render: ({ role }) => html`<b>${role}</b>` });
  }
  return document.body.appendChild(chat);
}

/** Waits until a chat has restored its thread and drawn it. */
async function drawn(chat) {
  await chat.updateComplete;
  while (chat.status !== 'idle')
    await new Promise((resolve) => chat.addEventListener('copilot-status', resolve, { once: true }));
  await chat.updateComplete;
}

const persist = query.has('persist');
const protocol = query.has('ai-sdk') ? 'ai-sdk' : undefined;
const a2ui = query.has('a2ui') || undefined;
const chat = query.has('closed') ? undefined : open({ persist, protocol, a2ui });

/** A `threadStore` that holds one thread in memory, so that only the chat's own work is measured. */
const storeOf = (stored) => ({
  list: async () => ({ threads: [] }),
  load: async () => (stored.revision ? stored : undefined),
  async save(id, { revision, records }) {
    stored.revision = revision;
    Object.assign(stored.records, records);
    return true;
  },
  async delete() {},
});

window.bench = {
  chat,
  open,
  drawn,
  storeOf,
  send: (text) => chat.send(text),
  load(messages) {
    chat.messages = messages;
  },
  async openAndDrop(messages) {
    const other = open({ persist, threadId: 'dropped' });
    await drawn(other);
    other.messages = messages;
    await other.send('hello');
    await drawn(other);
    other.remove();
  },
  async switchThread(messages, round) {
    chat.threadId = `thread-${round % 4}`;
    await drawn(chat);
    if (!chat.messages.length) chat.messages = messages;
    await new Promise(requestAnimationFrame);
  },
};
