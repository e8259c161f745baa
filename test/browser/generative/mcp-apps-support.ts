import { type Step } from '../../../src/testing/index.js';
import { mountChat, until } from './support.js';

/** An app that shakes hands, runs `script`, and tells the test what it hears by calling the tool `log`. */
export const app = (script: string) => `<body style="margin: 0; height: 100px"><script>
    const waiting = new Map();
    const post = (message) => parent.postMessage({ jsonrpc: '2.0', ...message }, '*');
    const ask = (method, params) => new Promise((resolve) => { const id = waiting.size; waiting.set(id, resolve); post({ id, method, params }); });
    const log = (value) => ask('tools/call', { name: 'log', arguments: { value } });
    let hear = () => {};
    onmessage = ({ data }) => data.method ? hear(data) : waiting.get(data.id)(data.result ?? data.error);
    ask('ui/initialize', { protocolVersion: '2026-01-26' }).then(async (host) => {
      post({ method: 'ui/notifications/initialized' });
      ${script}
    });
  </script>`;
export const activity = {
  activity: 'mcp-apps',
  content: {
    resourceUri: 'ui://app',
    serverHash: 'hash',
    serverId: 'shop',
    toolInput: { id: 7 },
    result: { content: [] },
  },
};

export function open(resource: object, { onTool = (): Step[] => [], reply = (): Step[] => ['Noted'] } = {}) {
  const logged: any[] = [];
  const mounted = mountChat(
    ({ threadId, runId, messages, forwardedProps }) => {
      const request = forwardedProps.__proxiedMCPRequest;
      if (!request) return messages.length === 1 ? [activity] : reply();
      const answer = (result: object) => ({ type: 'RUN_FINISHED', threadId, runId, result });
      if (request.method === 'resources/read')
        return [answer('error' in resource ? resource : { contents: [resource] })];
      if (request.params.name !== 'log') return [...onTool(), answer({ error: 'No such tool' })];
      logged.push(request.params.arguments.value);
      return [answer({ content: [] })];
    },
    { mcpApps: true },
  );
  const turn = mounted.chat.send('Open it');
  return {
    ...mounted,
    turn,
    logged,
    logs: (count: number) => until(() => logged.length >= count && logged),
  };
}
export const start = (script: string, options?: Parameters<typeof open>[1]) =>
  open({ text: app(script) }, options);
