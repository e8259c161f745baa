// An app with the chat in it, for Metro to bundle.
import { CopilotKitProvider, useFrontendTool } from 'copilot-chat-element/react-native';
import { CopilotChat } from 'copilot-chat-element/react-native/chat';
import { AppRegistry, Text } from 'react-native';

function Chat() {
  useFrontendTool({
    name: 'add',
    parameters: { type: 'object', properties: { a: { type: 'number' }, b: { type: 'number' } } },
    handler: ({ a, b }) => a + b,
    render: ({ result }) => <Text>{result}</Text>,
  });
  return <CopilotChat />;
}

const App = () => (
  <CopilotKitProvider agentUrl="https://example.com/agent">
    <Chat />
  </CopilotKitProvider>
);

AppRegistry.registerComponent('app', () => App);
