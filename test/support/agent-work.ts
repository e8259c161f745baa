// Steps of a script in which sub-agents do the work.

/** A call that the server answers at once. */
export const call = (id: string, tool = 'search', result: unknown = 'ok') => ({
  tool,
  id,
  args: { q: id },
  result,
});

export const started = (subagentRunId: string, fields: object = {}) => ({
  type: 'SUBAGENT_STARTED',
  subagentRunId,
  name: subagentRunId,
  ...fields,
});

export const finished = (subagentRunId: string, fields: object = {}) => ({
  type: 'SUBAGENT_FINISHED',
  subagentRunId,
  ...fields,
});

/** One delta of a sub-agent's text. */
export const says = (subagentRunId: string, delta: string, messageId = `${subagentRunId}-text`) => ({
  type: 'TEXT_MESSAGE_CHUNK',
  subagentRunId,
  messageId,
  delta,
});

/** A sub-agent's call, which stays open unless it is given a result. */
export const calls = (
  subagentRunId: string,
  toolCallId: string,
  toolCallName = 'search',
  result?: string,
) => [
  { type: 'TOOL_CALL_START', subagentRunId, toolCallId, toolCallName },
  { type: 'TOOL_CALL_ARGS', subagentRunId, toolCallId, delta: JSON.stringify({ q: toolCallId }) },
  { type: 'TOOL_CALL_END', subagentRunId, toolCallId },
  ...(result === undefined ? [] : [{ type: 'TOOL_CALL_RESULT', subagentRunId, toolCallId, content: result }]),
];

export const step = (phase: 'STARTED' | 'FINISHED', stepName: string) => ({
  type: `STEP_${phase}`,
  stepName,
});
