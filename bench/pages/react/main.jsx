// The React adapter with its default settings, bundled from the package's modules as an app would.
import { CopilotChat, CopilotKitProvider, useRenderTool } from 'copilot-chat-element/react';
import { createRoot } from 'react-dom/client';
import { toolLabel, url } from '../../lib/page.js';
import { schemas } from '../../lib/schemas.js';

const [showRows, writeDoc] = Object.entries(schemas).map(([name, parameters]) => ({
  name,
  parameters,
  render: ({ parameters }) => <div>{toolLabel(name, parameters)}</div>,
}));

function expose(chat) {
  window.bench = {
    send: (text) => chat.send(text),
    load(messages) {
      chat.messages = messages;
    },
  };
}

function App() {
  useRenderTool(showRows, []);
  useRenderTool(writeDoc, []);
  return <CopilotChat ref={expose} />;
}

createRoot(document.querySelector('#root')).render(
  <CopilotKitProvider agentUrl={url}>
    <App />
  </CopilotKitProvider>,
);
