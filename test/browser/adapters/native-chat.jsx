import {
  useAgent,
  useHumanInTheLoop,
  useInterrupt,
  useRenderToolCall,
} from 'copilot-chat-element/react-native';
import { useState } from 'react';
import { Button, ScrollView, Text, TextInput, View } from 'react-native';
import * as z from 'zod';

function Choice({ question, onYes, onNo }) {
  return (
    <View style={{ gap: 8 }}>
      <Text>{question}</Text>
      <Button title="Yes" onPress={() => onYes()} />
      <Button title="No" onPress={() => onNo()} />
    </View>
  );
}

// Draws a call that has no renderer, needs approval, has failed or was cancelled.
function PlainCall(call) {
  const { name, status, error, approval } = call;
  if (approval) {
    return <Choice question={`Allow ${approval.title}?`} onYes={approval.approve} onNo={approval.decline} />;
  }
  return <Text>{error ? `${name} ${error.kind}: ${error.message}` : `${name}: ${status}`}</Text>;
}

function MessageText({ message }) {
  const { role, content } = message;
  const isShown = ['user', 'assistant'].includes(role) && typeof content === 'string';
  return isShown ? <Text>{content}</Text> : null;
}

export function Chat() {
  const { agent } = useAgent();
  const renderToolCall = useRenderToolCall({ fallback: PlainCall });
  const [draft, setDraft] = useState('');

  useHumanInTheLoop({
    name: 'confirmPayment',
    description: 'Ask before paying.',
    parameters: z.object({ euros: z.number() }),
    render: ({ args, respond, result }) =>
      respond ? (
        <Choice
          question={`Pay €${args.euros}?`}
          onYes={() => respond('paid')}
          onNo={() => respond('not paid')}
        />
      ) : (
        <Text>{result}</Text>
      ),
  });

  const interruptCard = useInterrupt({
    render: ({ interrupt, resolve, cancel }) => (
      <Choice
        question={interrupt.message ?? 'Go on?'}
        onYes={() => resolve({ approved: true })}
        onNo={cancel}
      />
    ),
  });

  function send() {
    agent.send(draft);
    setDraft('');
  }

  return (
    <View style={{ flex: 1, gap: 8, padding: 16 }}>
      <ScrollView contentContainerStyle={{ gap: 8 }}>
        {agent.messages.map((message) => (
          <View key={message.id}>
            <MessageText message={message} />
            {message.role === 'assistant' &&
              message.toolCalls?.map((toolCall) => renderToolCall({ toolCall }))}
          </View>
        ))}
        {interruptCard}
        {agent.failure && <Text role="alert">{agent.failure.message}</Text>}
        {agent.failure && <Button title="Retry" onPress={agent.retry} />}
      </ScrollView>
      <TextInput aria-label="Message" value={draft} onChangeText={setDraft} onSubmitEditing={send} />
      {agent.status === 'running' ? (
        <Button title="Stop" onPress={agent.stop} />
      ) : (
        <Button title="Send" onPress={send} />
      )}
    </View>
  );
}
