/** The words of groups and steps. A sub-agent's status uses the words of the built-in tool card. */
export const groupLabels = {
  subagent: 'Sub-agent',
  groupOneCall: '1 tool call',
  groupCalls: '{count} tool calls',
  groupFailed: '{count} failed',
  groupCancelled: '{count} cancelled',
  steps: 'Steps',
};
