import { html, nothing, type TemplateResult } from 'lit';
import { ref } from 'lit/directives/ref.js';
import type { ThreadSummary } from '../../headless/index.js';
import { iconButton } from '../shared/buttons.js';
import { icons } from '../shared/icons.js';
import { isComposing } from '../shared/keys.js';
import { type sharedLabels, withName } from '../shared/labels.js';
import type { ThreadLabels } from './labels.js';

const BIN_ICON = 'M4 7h16M9 7V4h6v3M6 7l1 13h10l1-13M10 11v5m4-5v5';

export type RowMode = 'normal' | 'renaming' | 'deleting';

export type PendingChange = { type: 'rename'; title: string } | { type: 'delete' };

export interface RowOptions {
  thread: ThreadSummary;
  isCurrent: boolean;
  mode: RowMode;
  /** A change that the store has yet to confirm. */
  pending?: PendingChange;
  labels: ThreadLabels & typeof sharedLabels;
  setMode(mode: RowMode): void;
  open(): void;
  rename(title: string): void;
  delete(): void;
}

/** The field is not in the page yet when Lit hands it over. */
function focusAndSelect(field: Element | undefined): void {
  if (!(field instanceof HTMLInputElement)) return;
  queueMicrotask(() => {
    field.focus();
    field.select();
  });
}

/** Enter or leaving the field keeps the new title, and Escape keeps the old one. */
function renderTitleField({ thread, labels, rename, setMode }: RowOptions): TemplateResult {
  const onKeydown = (event: KeyboardEvent): void => {
    if (isComposing(event) || (event.key !== 'Enter' && event.key !== 'Escape')) return;
    event.preventDefault();
    const field = event.target as HTMLInputElement;
    if (event.key === 'Escape') field.value = thread.title;
    // The Rename button stays in the row, so the focus has somewhere to go. Leaving the field ends the renaming.
    field.parentElement?.querySelector<HTMLElement>('.rename')?.focus();
  };
  const onBlur = (event: FocusEvent): void => {
    const title = (event.target as HTMLInputElement).value.trim();
    setMode('normal');
    if (title && title !== thread.title) rename(title);
  };
  return html`<input
    class="thread-field"
    dir="auto"
    aria-label=${labels.threadTitle}
    .value=${thread.title}
    @keydown=${onKeydown}
    @blur=${onBlur}
    ${ref(focusAndSelect)}
  />`;
}

/**
 * One thread of the list. Pressing the bin turns that very button into Cancel and puts Delete beside it, so that
 * neither a double click nor a held key can delete anything.
 */
export function renderThreadRow(options: RowOptions): TemplateResult {
  const { thread, isCurrent, mode, pending, labels, setMode } = options;
  const name = pending?.type === 'rename' ? pending.title : thread.title || labels.untitledThread;
  const isDeleting = mode === 'deleting';

  const opener = html`<button type="button" class="thread" aria-current=${isCurrent} @click=${options.open}>
    <span dir="auto">${name}</span>
  </button>`;
  const confirm = html`<button type="button" class="button confirm" @click=${options.delete}>
    ${labels.confirmDelete}
  </button>`;
  const rename = iconButton(icons.edit, withName(labels.renameThread, name), () => setMode('renaming'), {
    class: 'rename',
  });
  const binOrCancel = isDeleting
    ? iconButton(icons.close, labels.cancel, () => setMode('normal'))
    : iconButton(BIN_ICON, withName(labels.deleteThread, name), () => setMode('deleting'));

  return html`<li
    data-mode=${mode === 'normal' ? nothing : mode}
    aria-busy=${!!pending}
    ?inert=${pending?.type === 'delete'}
  >
    ${mode === 'renaming' ? renderTitleField(options) : opener} ${isDeleting ? confirm : rename}
    ${binOrCancel}
  </li>`;
}
