// Bare primitives on the AG-UI adapter; markdown set up as in assistant-ui's own template
// (GFM, defer, smooth; no highlighter). No cloud adapter, so it calls nothing but the agent.
import { HttpAgent } from '@ag-ui/client';
import {
  AssistantRuntimeProvider,
  ComposerPrimitive,
  MessagePrimitive,
  ThreadPrimitive,
} from '@assistant-ui/react';
import { fromAgUiMessages, useAgUiRuntime } from '@assistant-ui/react-ag-ui';
import { MarkdownTextPrimitive } from '@assistant-ui/react-markdown';
import { parsePartialJsonObject } from 'assistant-stream/utils';
import { memo, useEffect } from 'react';
import { createRoot } from 'react-dom/client';
import remarkGfm from 'remark-gfm';
import { toolLabel, url } from '../../lib/page.js';

const agent = new HttpAgent({ url });
const plugins = [remarkGfm];
// The adapter leaves `args` as {} until the JSON closes, so a live renderer has to parse argsText itself.
const Tool = ({ toolName, args, argsText }) => (
  <div>{toolLabel(toolName, Object.keys(args).length ? args : parsePartialJsonObject(argsText))}</div>
);
const parts = {
  Text: memo(() => <MarkdownTextPrimitive remarkPlugins={plugins} defer />),
  tools: { by_name: { show_rows: Tool, write_doc: Tool } },
};
const messages = {
  UserMessage: () => (
    <MessagePrimitive.Root className="message user">
      <MessagePrimitive.Parts />
    </MessagePrimitive.Root>
  ),
  AssistantMessage: () => (
    <MessagePrimitive.Root className="message">
      <MessagePrimitive.Parts components={parts} />
    </MessagePrimitive.Root>
  ),
};
const thread = (
  <ThreadPrimitive.Root className="thread">
    <ThreadPrimitive.Viewport className="viewport">
      <ThreadPrimitive.Messages components={messages} />
    </ThreadPrimitive.Viewport>
    <ComposerPrimitive.Root>
      <ComposerPrimitive.Input />
      <ComposerPrimitive.Send>Send</ComposerPrimitive.Send>
    </ComposerPrimitive.Root>
  </ThreadPrimitive.Root>
);

function App() {
  const runtime = useAgUiRuntime({ agent });
  useEffect(() => {
    window.bench = {
      send: (text) => runtime.thread.append(text),
      load: (history) => runtime.thread.reset(fromAgUiMessages(history)),
    };
  }, [runtime]);
  return <AssistantRuntimeProvider runtime={runtime}>{thread}</AssistantRuntimeProvider>;
}
createRoot(document.querySelector('#root')).render(<App />);
