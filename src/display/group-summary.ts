// What the line of a group says: what is running now, or else how many calls there were and how they ended.
import type { GroupProps } from '../core/props.js';
import type { GroupPart, ToolCallPart } from '../core/view-model/types.js';
import { formatLabel, type Localized, type PluralLabel } from '../locales/format.js';
import { defined } from '../util/json.js';
import { type LineStatus, STATUS_LABELS, statusOfGroup } from './call-status.js';
import { previewOf } from './preview.js';

const MAX_NAMES = 3;
const SEPARATOR = ' · ';

type GroupLabels = Localized &
  Record<'subagent' | (typeof STATUS_LABELS)[LineStatus], string> &
  Record<'groupCalls' | 'groupFailed' | 'groupCancelled', string | PluralLabel>;

export interface GroupSummary {
  name: string;
  /** The name is a tool's own, and not a title. */
  isCode?: boolean;
  detail?: string;
  state: string;
}

/** The newest call that is being worked on, or else the first that waits. */
function currentCall({ calls }: GroupPart): ToolCallPart | undefined {
  const open = calls.filter(({ status }) => status !== 'complete');
  return open.filter(({ waiting }) => !waiting).at(-1) ?? open[0];
}

const callCount = ({ calls }: GroupPart, labels: GroupLabels): string =>
  formatLabel(labels, 'groupCalls', { count: calls.length });

/** How many calls failed, and how many were cancelled. */
function errorCounts({ calls }: GroupPart, labels: GroupLabels): string[] {
  const counts = [
    ['groupFailed', calls.filter(({ error }) => error?.kind === 'failed').length],
    ['groupCancelled', calls.filter(({ error }) => error?.kind === 'cancelled').length],
  ] as const;
  return counts.filter(([, count]) => count).map(([key, count]) => formatLabel(labels, key, { count }));
}

const nameOf = ({ title, name }: ToolCallPart): string => title ?? name;

function summarizeCalls(group: GroupPart, labels: GroupLabels): GroupSummary {
  const current = currentCall(group);
  const count = callCount(group, labels);
  if (current)
    return { name: nameOf(current), isCode: !current.title, detail: previewOf(current), state: count };
  const names = [...new Set(group.calls.map(nameOf))];
  const detail = names.slice(0, MAX_NAMES).join(', ') + (names.length > MAX_NAMES ? ', …' : '');
  return { name: count, detail, state: errorCounts(group, labels).join(SEPARATOR) };
}

/** The second line of a sub-agent: why it failed, what it is doing, or what it has done. */
function subagentDetail(group: GroupPart, labels: GroupLabels): string | undefined {
  const current = currentCall(group);
  if (group.error?.kind === 'failed') return group.error.message;
  if (current) return [nameOf(current), previewOf(current)].filter(Boolean).join(SEPARATOR);
  if (!group.calls.length) return group.description;
  return [callCount(group, labels), ...errorCounts(group, labels)].join(SEPARATOR);
}

export function summarizeGroup(group: GroupPart, labels: GroupLabels): GroupSummary {
  if (group.kind === 'calls') return summarizeCalls(group, labels);
  return {
    name: group.name ?? labels.subagent,
    detail: subagentDetail(group, labels),
    state: labels[STATUS_LABELS[statusOfGroup(group)]],
  };
}

/** What a host's renderer is given in order to draw the line itself. */
export const groupPropsOf = ({ kind, name, description, status, error, calls }: GroupPart): GroupProps =>
  defined({ kind, name, description, status, error, calls });
