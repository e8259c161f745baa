// The AI SDK's useChat with streamdown, as fast as we could make it: updates are throttled, a message that has not
// changed is not rendered again, those out of sight are skipped, and the composer has a state of its own.
// It has no highlighter, no controls and no animation.
import { useChat } from '@ai-sdk/react';
import { DefaultChatTransport } from 'ai';
import { memo, useEffect, useState } from 'react';
import { createRoot } from 'react-dom/client';
import { Streamdown } from 'streamdown';
import { useStickToBottom } from 'use-stick-to-bottom';
import { toolLabel, url } from '../../lib/page.js';

const transport = new DefaultChatTransport({ api: url });

const toToolPart = ({ id, function: call }) => ({
  type: `tool-${call.name}`,
  toolCallId: id,
  state: 'output-available',
  input: JSON.parse(call.arguments),
  output: { ok: true },
});

const toUIMessage = ({ id, role, content, toolCalls = [] }) => ({
  id,
  role,
  parts: [{ type: 'text', text: content }, ...toolCalls.map(toToolPart)],
});

function Part({ part, role }) {
  if (part.type.startsWith('tool-'))
    return <div>{toolLabel(part.type.slice('tool-'.length), part.input)}</div>;
  if (part.type !== 'text') return null;
  if (role === 'user') return part.text;
  // History has no state, and static mode saves splitting it into blocks.
  return (
    <Streamdown mode={part.state ? 'streaming' : 'static'} controls={false}>
      {part.text}
    </Streamdown>
  );
}

const Message = memo(({ message: { role, parts } }) => (
  <div className={`message ${role}`}>
    {parts.map((part, index) => (
      <Part key={index} part={part} role={role} />
    ))}
  </div>
));

const Composer = memo(() => {
  const [text, setText] = useState('');
  return <textarea value={text} onChange={(event) => setText(event.target.value)} />;
});

function App() {
  const { messages, sendMessage, setMessages } = useChat({ transport, throttle: 50 });
  const { scrollRef, contentRef } = useStickToBottom({ initial: 'instant', resize: 'instant' });
  useEffect(() => {
    window.bench = {
      send: (text) => sendMessage({ text }),
      load: (history) => setMessages(history.filter(({ role }) => role !== 'tool').map(toUIMessage)),
    };
  }, [sendMessage, setMessages]);
  return (
    <div className="chat">
      <div className="log" ref={scrollRef}>
        <div ref={contentRef}>
          {messages.map((message) => (
            <Message key={message.id} message={message} />
          ))}
        </div>
      </div>
      <Composer />
    </div>
  );
}
createRoot(document.querySelector('#root')).render(<App />);
