/** The data lines in which an AI SDK route would say the same as an AG-UI run of text and tool calls. */
export function toUIMessageStream(events) {
  let toolName;
  let input;

  function toChunks({ type, messageId: id, toolCallId, delta, ...event }) {
    switch (type) {
      case 'RUN_STARTED':
        return [{ type: 'start' }, { type: 'start-step' }];
      case 'RUN_FINISHED':
        return [{ type: 'finish-step' }, { type: 'finish' }];
      case 'TEXT_MESSAGE_START':
        return { type: 'text-start', id };
      case 'TEXT_MESSAGE_CONTENT':
        return { type: 'text-delta', id, delta };
      case 'TEXT_MESSAGE_END':
        return { type: 'text-end', id };
      case 'TOOL_CALL_START':
        toolName = event.toolCallName;
        input = '';
        return { type: 'tool-input-start', toolCallId, toolName };
      case 'TOOL_CALL_ARGS':
        input += delta;
        return { type: 'tool-input-delta', toolCallId, inputTextDelta: delta };
      case 'TOOL_CALL_END':
        return { type: 'tool-input-available', toolCallId, toolName, input: JSON.parse(input) };
      case 'TOOL_CALL_RESULT':
        return { type: 'tool-output-available', toolCallId, output: JSON.parse(event.content) };
      default:
        throw new Error(`The AI SDK has no chunk for ${type}.`);
    }
  }

  return [...events.flatMap(toChunks).map((chunk) => JSON.stringify(chunk)), '[DONE]'];
}
