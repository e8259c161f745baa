/** The words of groups and steps. A sub-agent's status uses the words of the built-in tool card. */
export const groupLabels = {
  subagent: 'Sub-agent',
  groupCalls: { one: '{count} tool call', other: '{count} tool calls' },
  groupFailed: { other: '{count} failed' },
  groupCancelled: { other: '{count} cancelled' },
  steps: 'Steps',
};
