import { html, nothing, type TemplateResult } from 'lit';
import { keyed } from 'lit/directives/keyed.js';
import { approvalForm } from '../../core/forms/questions.js';
import type { ApprovalProps } from '../../core/props.js';
import type { ToolCallPart } from '../../core/view-model/types.js';
import { readObject } from '../../protocol/read-fields.js';
import { type JsonObject, tryParse } from '../../util/json.js';
import type { ChatLabels } from '../labels.js';
import { textButton } from '../shared/buttons.js';
import { icons } from '../shared/icons.js';
import { type FormActions, schemaForm } from './form.js';
import { facts, heading, outcomeLine, paragraph, primaryButton, quietButton } from './frame.js';

/** The built-in card for the open approval of a browser tool's call. */
export function approvalCard(
  part: ToolCallPart,
  approval: ApprovalProps,
  labels: ChatLabels,
): TemplateResult {
  const { allowEdit, allowAlways, setCardState } = approval;
  const saved = readObject(approval.cardState) ?? {};
  const editing = allowEdit && !!saved.editing;

  function buttons({ submit, reason }: FormActions): unknown {
    const approve = (always: boolean): void =>
      submit(async (value) => {
        const { error } = await approval.approve({
          args: editing ? (value as JsonObject) : undefined,
          always,
        });
        return error;
      });
    const toggleEditing = (): void => setCardState({ editing: !editing, reason: reason() });
    return html`${primaryButton(labels.approve, () => approve(false))}
    ${textButton(labels.decline, () => approval.decline(reason()))}
    ${allowAlways ? textButton(labels.alwaysAllow, () => approve(true)) : nothing}
    ${allowEdit ? quietButton(editing ? labels.discardEdits : labels.editArguments, toggleEditing) : nothing}`;
  }

  const form = schemaForm({
    ...approvalForm(part, approval, editing),
    saved,
    onSave: (typed) => setCardState({ ...typed, editing }),
    buttons,
    labels,
  });
  return html`<div class="card question open" part="card" role="group" aria-label=${approval.title}>
    ${heading(part, labels.approvalWaiting)} ${paragraph(approval.message)}
    ${editing ? nothing : facts(approval.args, labels.toolArguments)} ${keyed(approval.approve, form)}
  </div>`;
}

/** What the chat says below a call's card, whoever draws that: an answer that is held or was lost, or a grant. */
export function callNote({ answer, error, granted, revokeGrant }: ToolCallPart, labels: ChatLabels): unknown {
  if (answer !== undefined && error) {
    return html`<div class="call-note lost">
      <small>${labels.answerNotSent}</small>${facts(tryParse(answer) ?? answer, labels.answer)}
    </div>`;
  }
  if (answer !== undefined)
    return html`<div class="call-note">${outcomeLine(icons.check, labels.answered)}</div>`;
  if (!granted) return nothing;
  return html`<div class="call-note">
    <small>${labels.alwaysAllowed}</small
    >${revokeGrant ? quietButton(labels.revokeGrant, revokeGrant) : nothing}
  </div>`;
}
