import { html, nothing, type TemplateResult } from 'lit';
import type { GroupPart } from '../../core/view-model/types.js';
import { statusOfGroup } from '../../display/call-status.js';
import { summarizeGroup } from '../../display/group-summary.js';
import { type Badge, badges } from '../cards/badge.js';
import { callName } from '../cards/tool-card.js';
import type { ChatLabels } from '../labels.js';
import { icon } from '../shared/icons.js';

export const badgeOfGroup = (group: GroupPart): Badge => badges[statusOfGroup(group)];

/** The built-in line of a group. A sub-agent's has two rows. */
export function groupLine(group: GroupPart, labels: ChatLabels): TemplateResult {
  const { name, isCode, detail, state } = summarizeGroup(group, labels);
  const words = html`${callName({ name, title: isCode ? undefined : name })}
    <span class="preview" dir="auto">${detail}</span>`;
  const heading = group.kind === 'subagent' ? html`<span class="heading">${words}</span>` : words;
  return html`${icon(badgeOfGroup(group).icon)}${heading}
  ${state ? html`<small class="state">${state}</small>` : nothing}`;
}
