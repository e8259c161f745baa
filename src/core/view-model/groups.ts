// Arranges the parts of a reply into groups: one for each sub-agent, and one for calls that follow one another.
import { defined, reuseUnchanged } from '../../util/json.js';
import { shallowEqual } from '../../util/shallow-equal.js';
import type { GroupProps, GroupStatus } from '../props.js';
import { STOPPED } from '../tool-calls/cancellations.js';
import type { Entry } from '../transcript/entries.js';
import type { SubagentDetails } from '../transcript/subagent-entry.js';
import type { TurnNode } from '../transcript/turn-tree.js';
import type { GroupItem } from './group-items.js';
import { type AgentNode, nestBySubagent } from './subagent-tree.js';
import type { GroupPart, TurnPart } from './types.js';

export interface GroupingContext {
  turn: TurnNode;
  /** The agent is still working on the turn. */
  streaming: boolean;
  /** The turn is the last, and a person has something to answer. */
  waiting: boolean;
  /** Calls are not to be folded. */
  separate: boolean;
  /** The parts that the turn had before. A group that has not changed keeps its identity. */
  previousParts: readonly TurnPart[];
  itemsOf(entry: Entry): readonly GroupItem[];
}

type Summary = Omit<GroupItem, 'part' | 'folds'>;
type Outcome = Pick<GroupProps, 'status' | 'error'>;

const CUT_OFF: Outcome = { status: 'failed', error: { kind: 'cancelled', message: STOPPED } };

const summarize = (items: readonly GroupItem[]): Summary => ({
  calls: items.flatMap(({ calls }) => calls),
  asksPerson: items.some(({ asksPerson }) => asksPerson),
  isWorking: items.some(({ isWorking }) => isWorking),
  mustShow: items.some(({ mustShow }) => mustShow),
});

/** The status of a group in which something is still open. */
function openStatus({ calls, asksPerson, isWorking }: Summary): GroupStatus | undefined {
  if (asksPerson) return 'waiting';
  if (isWorking) return 'running';
  return calls.some(({ status }) => status !== 'complete') ? 'waiting' : undefined;
}

function groupsIn(parts: readonly TurnPart[]): GroupPart[] {
  return parts.filter((part) => part.type === 'group').flatMap((group) => [group, ...groupsIn(group.parts)]);
}

const reuseList = <T>(previous: readonly T[] | undefined, list: readonly T[]): readonly T[] =>
  previous && shallowEqual(previous, list) ? previous : list;

class GroupBuilder {
  readonly #previous: Map<string, GroupPart>;

  constructor(private readonly context: GroupingContext) {
    this.#previous = new Map(groupsIn(context.previousParts).map((group) => [group.key, group]));
  }

  /** All that an agent did, with its sub-agents and its calls folded. */
  itemsOf(agent: AgentNode): GroupItem[] {
    const items = agent.children.flatMap((child) =>
      child.kind === 'agent' ? this.#subagentGroup(child) : this.context.itemsOf(child),
    );
    // A sub-agent's line already stands for its calls. A second line for the same calls would only cost a click.
    const wouldRepeatLine = agent.runId !== undefined && areCallsInOneRow(items);
    return this.context.separate || wouldRepeatLine ? items : this.#foldCalls(items);
  }

  #foldCalls(items: readonly GroupItem[]): GroupItem[] {
    const folded: GroupItem[] = [];
    let start = 0;
    while (start < items.length) {
      const end = endOfCalls(items, start);
      folded.push(end - start > 1 ? this.#callsGroup(items.slice(start, end)) : items[start]!);
      start = end;
    }
    return folded;
  }

  #callsGroup(items: readonly GroupItem[]): GroupItem {
    const summary = summarize(items);
    const hasFailure = summary.calls.some(({ error }) => error?.kind === 'failed');
    const status = openStatus(summary) ?? (hasFailure ? 'failed' : 'complete');
    return this.#group(`calls:${items[0]!.part.key}`, { kind: 'calls', status }, items, summary);
  }

  #subagentGroup(agent: AgentNode): GroupItem {
    const items = this.itemsOf(agent);
    const summary = summarize(items);
    const details = agent.entry?.details;
    const open = details?.state === 'failed' ? undefined : openStatus(summary);
    const outcome = open ? { status: open } : this.#outcomeOf(details);
    const props = {
      kind: 'subagent',
      name: details?.name,
      description: details?.description,
      ...outcome,
    } as const;
    const key = `group:${this.context.turn.id}:${agent.runId}`;
    return this.#group(key, props, items, { ...summary, isWorking: outcome.status === 'running' });
  }

  /** How a sub-agent stands when nothing in it is open. */
  #outcomeOf(details: SubagentDetails | undefined): Outcome {
    const { turn, streaming, waiting } = this.context;
    const { state, error = 'The sub-agent failed.' } = details ?? {};
    if (state === 'complete') return { status: 'complete' };
    if (state === 'failed') return { status: 'failed', error: { kind: 'failed', message: error } };
    if (state === 'stopped') return CUT_OFF;
    if (streaming) return { status: 'running' };
    if (waiting) return { status: 'waiting' };
    // A sub-agent that was announced but never finished was cut off. One that was never announced ends as its turn did.
    return details || turn.details.interrupted ? CUT_OFF : { status: 'complete' };
  }

  #group(
    key: string,
    props: Omit<GroupProps, 'calls'>,
    items: readonly GroupItem[],
    summary: Summary,
  ): GroupItem {
    const previous = this.#previous.get(key);
    const parts = items.map(({ part }) => part);
    const group = defined<GroupPart>({
      type: 'group',
      key,
      ...props,
      error: reuseUnchanged(previous?.error, props.error),
      calls: reuseList(previous?.calls, summary.calls),
      parts: reuseList(previous?.parts, parts),
      startsOpen: this.context.separate || summary.mustShow,
      holdsQuestion: summary.asksPerson,
    });
    return { ...summary, folds: 'never', part: previous && shallowEqual(previous, group) ? previous : group };
  }
}

/** The index after the last foldable call in a row that begins at `start`. If none begins there, the next index. */
function endOfCalls(items: readonly GroupItem[], start: number): number {
  let end = start + 1;
  if (items[start]!.folds !== 'call') return end;
  for (let index = end; index < items.length && items[index]!.folds !== 'never'; index++) {
    if (items[index]!.folds === 'call') end = index + 1;
  }
  return end;
}

function areCallsInOneRow(items: readonly GroupItem[]): boolean {
  const start = items.findIndex(({ calls }) => calls.length);
  if (start < 0 || items[start]!.folds !== 'call') return false;
  return items.slice(endOfCalls(items, start)).every(({ calls }) => !calls.length);
}

/** The parts of a reply, as a view is to draw them. */
export function groupedParts(context: GroupingContext): TurnPart[] {
  const items = new GroupBuilder(context).itemsOf(nestBySubagent(context.turn.entries));
  return items.map(({ part }) => part);
}
