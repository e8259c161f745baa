// Text only: deep-chat has no AG-UI client and no tool renderers. Tuned: stream.partialRender.
// (The font-family in index.html stops it from asking a font host for Inter.)
import 'deep-chat';
import { readEvents, tuned } from '../../lib/page.js';

const chat = document.querySelector('deep-chat');
chat.connect = {
  stream: tuned ? { partialRender: true } : true,
  async handler(body, signals) {
    let last;
    signals.onOpen();
    await readEvents(body.messages.at(-1).text, (event) => {
      if (event.type === 'TEXT_MESSAGE_CONTENT') last = signals.onResponse({ text: event.delta });
    });
    await last;
    signals.onClose();
  },
};
const bench = {
  tools: false,
  send: (text) => chat.submitUserMessage({ text }),
  load(messages) {
    chat.history = messages
      .filter((m) => m.role !== 'tool')
      .map((m) => ({ role: m.role === 'user' ? 'user' : 'ai', text: m.content }));
  },
};
chat.onComponentRender = () => {
  window.bench = bench;
};
