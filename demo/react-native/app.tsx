import {
  CopilotKitProvider,
  useConfigureSuggestions,
  useFrontendTool,
} from 'copilot-chat-element/react-native';
import { CopilotChat, type CopilotChatProps } from 'copilot-chat-element/react-native/chat';
import * as z from 'zod';
import { agent } from './agent.js';

function Assistant(props: CopilotChatProps) {
  useConfigureSuggestions({ suggestions: ['Find a train to Bergen'] });
  useFrontendTool({
    name: 'bookTrain',
    description: 'Books seats on a train.',
    parameters: z.object({ leaves: z.enum(['08:25', '12:03']), seats: z.int().min(1).max(6) }),
    title: 'Book the train',
    needsApproval: true,
    allowEdit: true,
    handler: ({ leaves, seats }) => `Booked ${seats} on the ${leaves}.`,
  });
  return <CopilotChat {...props} feedback onCopy={(text) => navigator.clipboard.writeText(text)} />;
}

export function App(props: CopilotChatProps) {
  return (
    <CopilotKitProvider agent={agent}>
      <Assistant {...props} />
    </CopilotKitProvider>
  );
}
