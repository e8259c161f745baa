// Stock CopilotChat. No runtimeUrl, key or inspector, so it calls nothing but the agent.
// Tuned: throttleMs. HttpAgent is its own re-export: it pins @ag-ui/client, and ours would be a second copy.
import {
  CopilotChat,
  CopilotKitProvider,
  HttpAgent,
  useAgent,
  useCopilotKit,
  useRenderTool,
} from '@copilotkit/react-core/v2';
import '@copilotkit/react-core/v2/styles.css';
import { useEffect } from 'react';
import { createRoot } from 'react-dom/client';
import { toolLabel, tuned, url } from '../../lib/page.js';
import { schemas } from '../../lib/schemas.js';

const agents = { default: new HttpAgent({ url }) };
const [showRows, writeDoc] = Object.entries(schemas).map(([name, parameters]) => ({
  name,
  parameters,
  render: ({ parameters }) => <div>{toolLabel(name, parameters)}</div>,
}));

function Bench() {
  const { copilotkit } = useCopilotKit();
  const { agent } = useAgent({ updates: [] });
  useRenderTool(showRows, []);
  useRenderTool(writeDoc, []);
  useEffect(() => {
    window.bench = {
      send(content) {
        agent.addMessage({ id: crypto.randomUUID(), role: 'user', content });
        copilotkit.runAgent({ agent });
      },
      load: (messages) => agent.setMessages(messages),
    };
  }, [agent, copilotkit]);
  return null;
}

createRoot(document.querySelector('#root')).render(
  <CopilotKitProvider
    agents__unsafe_dev_only={agents}
    enableInspector={false}
    defaultThrottleMs={tuned ? 50 : undefined}
  >
    <Bench />
    <CopilotChat />
  </CopilotKitProvider>,
);
