// The built-in line of a group: what is running now, or else how many calls there were and how they ended.
import { html, nothing, type TemplateResult } from 'lit';
import type { GroupPart, ToolCallPart } from '../../core/view-model/types.js';
import { formatLabel } from '../../locales/format.js';
import { type Badge, badgeOfError, badges } from '../cards/badge.js';
import { previewOf } from '../cards/preview.js';
import { callName } from '../cards/tool-card.js';
import type { ChatLabels } from '../labels.js';
import { icon } from '../shared/icons.js';

const MAX_NAMES = 3;
const SEPARATOR = ' · ';

export function badgeOfGroup({ kind, status, error, calls }: GroupPart): Badge {
  if (error) return badgeOfError(error);
  if (kind === 'subagent' || status === 'running' || status === 'waiting') return badges[status];
  // The line counts the calls that did not succeed. Its icon claims a success only if there are none.
  if (status === 'failed') return badges.failed;
  return calls.some((call) => call.error) ? badges.cancelled : badges.complete;
}

/** The newest call that is being worked on, or else the first that waits. */
function currentCall({ calls }: GroupPart): ToolCallPart | undefined {
  const open = calls.filter(({ status }) => status !== 'complete');
  return open.filter(({ waiting }) => !waiting).at(-1) ?? open[0];
}

const callCount = ({ calls }: GroupPart, labels: ChatLabels): string =>
  formatLabel(labels, 'groupCalls', { count: calls.length });

/** How many calls failed, and how many were cancelled. */
function errorCounts({ calls }: GroupPart, labels: ChatLabels): string[] {
  const counts = [
    ['groupFailed', calls.filter(({ error }) => error?.kind === 'failed').length],
    ['groupCancelled', calls.filter(({ error }) => error?.kind === 'cancelled').length],
  ] as const;
  return counts.filter(([, count]) => count).map(([key, count]) => formatLabel(labels, key, { count }));
}

const nameOf = ({ title, name }: ToolCallPart): string => title ?? name;

function callsLine(group: GroupPart, labels: ChatLabels): TemplateResult {
  const current = currentCall(group);
  const count = callCount(group, labels);
  if (current) {
    return html`${callName(current)}<span class="preview" dir="auto">${previewOf(current)}</span>
      <small class="state">${count}</small>`;
  }
  const names = [...new Set(group.calls.map(nameOf))];
  const preview = names.slice(0, MAX_NAMES).join(', ') + (names.length > MAX_NAMES ? ', …' : '');
  const errors = errorCounts(group, labels).join(SEPARATOR);
  return html`<span class="name">${count}</span>
    <span class="preview" dir="auto">${preview}</span>
    ${errors ? html`<small class="state">${errors}</small>` : nothing}`;
}

/** The second line of a sub-agent: why it failed, what it is doing, or what it has done. */
function subagentDetail(group: GroupPart, labels: ChatLabels): string | undefined {
  const current = currentCall(group);
  if (group.error?.kind === 'failed') return group.error.message;
  if (current) return [nameOf(current), previewOf(current)].filter(Boolean).join(SEPARATOR);
  if (!group.calls.length) return group.description;
  return [callCount(group, labels), ...errorCounts(group, labels)].join(SEPARATOR);
}

function subagentLine(group: GroupPart, labels: ChatLabels): TemplateResult {
  return html`<span class="heading">
      <span class="name" dir="auto">${group.name ?? labels.subagent}</span>
      <span class="preview" dir="auto">${subagentDetail(group, labels)}</span>
    </span>
    <small class="state">${labels[badgeOfGroup(group).label]}</small>`;
}

export function groupLine(group: GroupPart, labels: ChatLabels): TemplateResult {
  const text = group.kind === 'calls' ? callsLine(group, labels) : subagentLine(group, labels);
  return html`${icon(badgeOfGroup(group).icon)}${text}`;
}
