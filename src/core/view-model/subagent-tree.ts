// A transcript is flat: each entry only names its sub-agent. This file nests the entries of a turn.
import type { Entry } from '../transcript/entries.js';
import type { SubagentEntry } from '../transcript/subagent-entry.js';

/** A sub-agent that would lie deeper is put beside its parent, which bounds the recursion of every view. */
const MAX_DEPTH = 8;

/** The main agent, or a sub-agent, with all that it did in one turn. */
export interface AgentNode {
  kind: 'agent';
  /** Absent for the main agent. */
  runId?: string;
  /** Absent if the server sent a sub-agent's messages without announcing it. */
  entry?: SubagentEntry;
  parent?: AgentNode;
  depth: number;
  children: (Exclude<Entry, SubagentEntry> | AgentNode)[];
}

/** Returns the main agent. Each sub-agent stands where it first appeared, however its events were interleaved. */
export function nestBySubagent(entries: readonly Entry[]): AgentNode {
  const root: AgentNode = { kind: 'agent', depth: 0, children: [] };
  const nodes = new Map<string | undefined, AgentNode>([[undefined, root]]);

  function add(runId: string | undefined, wantedParent: AgentNode): AgentNode {
    const parent = wantedParent.depth < MAX_DEPTH ? wantedParent : wantedParent.parent!;
    const node: AgentNode = { kind: 'agent', runId, parent, depth: parent.depth + 1, children: [] };
    parent.children.push(node);
    nodes.set(runId, node);
    return node;
  }

  for (const entry of entries) {
    const { subagentRunId } = entry.envelope;
    const owner = nodes.get(subagentRunId);
    if (entry.kind === 'subagent') {
      const node = nodes.get(entry.runId) ?? add(entry.runId, owner ?? root);
      node.entry = entry;
    } else {
      (owner ?? add(subagentRunId, root)).children.push(entry);
    }
  }
  return root;
}
