import type { CopilotChat } from 'copilot-chat-element';
import { ScriptedAgent } from 'copilot-chat-element/testing';

export default function setUp(chat: CopilotChat): void {
  // Faults that real servers have. The log shows a warning for each
  // kind of repair.
  chat.agent = new ScriptedAgent([
    [
      // Events from before AG-UI 1.0.
      { type: 'THINKING_TEXT_MESSAGE_START' },
      {
        type: 'THINKING_TEXT_MESSAGE_CONTENT',
        delta: 'The timetable will say.',
      },
      { type: 'THINKING_TEXT_MESSAGE_END' },
      // Text that was never started.
      {
        type: 'TEXT_MESSAGE_CONTENT',
        messageId: 'first',
        delta: 'Checking the ferries',
      },
      { type: 'TEXT_MESSAGE_END', messageId: 'first' },
      // Text after its end.
      {
        type: 'TEXT_MESSAGE_CONTENT',
        messageId: 'first',
        delta: ' to Cacilhas.',
      },
      // `null` for absent, and a call that is never ended.
      {
        type: 'TOOL_CALL_START',
        toolCallId: 'call',
        toolCallName: 'getFerries',
        parentMessageId: null,
      },
      {
        type: 'TOOL_CALL_ARGS',
        toolCallId: 'call',
        delta: '{"to":"Cacilhas"}',
      },
      { result: 'every 20 minutes', id: 'call' },
      // A result for a call that was never made.
      { result: 'stray', id: 'nobody' },
      // A message that is still open when the run ends.
      {
        type: 'TEXT_MESSAGE_START',
        messageId: 'second',
        role: 'assistant',
      },
      {
        type: 'TEXT_MESSAGE_CONTENT',
        messageId: 'second',
        delta: 'One leaves every 20 minutes.',
      },
    ],
    'Until 01:20. The thread still works, and the log shows the valid history that I was sent.',
  ]);
}
