// All that the chat does for a reply, short of drawing it: a tool call, and then Markdown that is parsed as it streams.
import { Conversation } from 'copilot-chat-element/core';
import { ScriptedAgent } from 'copilot-chat-element/testing';
import { parseMarkdown } from '../node_modules/copilot-chat-element/dist/markdown/parse/index.js';
import { StreamedBlocks } from '../node_modules/copilot-chat-element/dist/adapters/react-native/chat/markdown/streamed-blocks.js';

const DELTA = /[^]{1,7}/gu;

async function ask(markdown) {
  const call = { tool: 'add', args: { a: 2, b: 3 } };
  const agent = new ScriptedAgent([[call], [{ text: markdown.match(DELTA) }]]);
  const conversation = new Conversation({ agent });
  conversation.registry.registerFrontendTool({ name: 'add', handler: ({ a, b }) => a + b });

  const errors = [];
  const streamed = new StreamedBlocks(true);
  let blocks = [];
  let updates = 0;
  conversation.on('error', ({ message, cause }) => errors.push(cause?.stack ?? message));
  conversation.on('turn', () => {
    const part = conversation.turns[1]?.parts[1];
    if (!part) return;
    blocks = streamed.read(part);
    updates++;
  });

  await conversation.send('Add 2 and 3');
  const trees = globalThis.samples.map((sample) => parseMarkdown(sample));
  return { errors, updates, blocks, trees, result: conversation.turns[1]?.parts[0].result };
}

ask(globalThis.markdown).then(
  (outcome) => globalThis.print(JSON.stringify(outcome)),
  (error) => globalThis.print(JSON.stringify({ errors: [error.stack] })),
);
