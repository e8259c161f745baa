import type { CopilotChat } from 'copilot-chat-element';
import { ScriptedAgent } from 'copilot-chat-element/testing';

// An MCP server would serve this page. It speaks JSON-RPC to the chat
// through `postMessage`.
const app = `<!doctype html>
<html lang="en">
<style>
  body { font: 15px system-ui; margin: 0; padding: 16px }
  body, button { border: 1px solid #8885; border-radius: 12px }
  button { font: inherit; padding: 6px 14px; margin-top: 4px; background: none }
  p { font-size: 26px; margin: 0 0 8px }
</style>
<body>
  <p></p>
  <button id="again">Ask the server again</button>
  <button id="expand">Full screen</button>
  <button id="save">Save</button>
  <script>
    const post = (message) => parent.postMessage({ jsonrpc: '2.0', ...message }, '*');
    onmessage = ({ data: { id, method, params, result } }) => {
      if (id === 'hello') {
        document.documentElement.style.colorScheme = result.hostContext.theme;
        post({ method: 'ui/notifications/initialized' });
        const reportHeight = () =>
          post({ method: 'ui/notifications/size-changed', params: { height: document.body.offsetHeight } });
        new ResizeObserver(reportHeight).observe(document.body);
      } else if (id === 'again' || method === 'ui/notifications/tool-result') {
        document.querySelector('p').textContent = (result ?? params).content[0].text;
      }
    };
    const onClick = (id, method, getParams) => {
      document.getElementById(id).onclick = () => post({ id, method, params: getParams() });
    };
    onClick('again', 'tools/call', () => ({ name: 'next-tram', arguments: {} }));
    onClick('expand', 'ui/request-display-mode', () => ({ mode: 'fullscreen' }));
    onClick('save', 'ui/download-file', () => {
      const resource = { uri: 'file:///next-tram.txt', text: document.querySelector('p').textContent };
      return { contents: [{ type: 'resource', resource }] };
    });
    const appInfo = { name: 'Trams', version: '1.0.0' };
    post({ id: 'hello', method: 'ui/initialize', params: { appInfo, appCapabilities: {}, protocolVersion: '2026-01-26' } });
  </script>`;

export default function setUp(chat: CopilotChat): void {
  chat.mcpApps = true;

  const uri = 'ui://trams/app.html';
  let minutes = 7;
  const nextTram = () => {
    minutes = minutes > 1 ? minutes - 1 : 9;
    const text = `Tram 28 in ${minutes} min`;
    return { content: [{ type: 'text', text }] };
  };

  // The script also plays the runtime's middleware, which relays the
  // app's requests to its server.
  chat.agent = new ScriptedAgent(
    ({ threadId, runId, forwardedProps }) => {
      const relayed = forwardedProps?.__proxiedMCPRequest;
      if (relayed) {
        const page = {
          contents: [
            { uri, mimeType: 'text/html;profile=mcp-app', text: app },
          ],
        };
        const result =
          relayed.method === 'resources/read' ? page : nextTram();
        return [
          { type: 'RUN_STARTED', threadId, runId },
          { type: 'RUN_FINISHED', threadId, runId, result },
        ];
      }
      const result = nextTram();
      return [
        { tool: 'next-tram', result },
        {
          activity: 'mcp-apps',
          content: {
            result,
            resourceUri: uri,
            serverHash: 'trams',
            toolInput: {},
          },
        },
        'Here is the live board for your stop.',
      ];
    },
  );
}
