import { css, html, render } from 'lit';
import { isBlank } from '../../core/content.js';
import { type TextEntry, textOf, toParts } from '../../core/thread/entries.js';
import type { ChatView } from '../chat/chat-view.js';
import { create, textButton } from '../shared/controls.js';
import { isComposing, submitOnEnter } from '../shared/keys.js';
import { withPartLabels } from '../chat/part-labels.js';

export const styles = css`
  .editor {
    align-self: stretch;
    justify-content: end;
    gap: 0.5em;
    padding: 0.6em;
  }
  .editor .grow {
    flex-basis: 100%;
  }
  .editing > :is(.bubble, .actions) {
    display: none;
  }
`;

/** Puts a text area in the place of a user's message, until it is sent again or the edit is given up. */
export function edit(entry: TextEntry, row: HTMLElement, view: ChatView): void {
  if (row.classList.contains('editing')) return;
  const labels = withPartLabels(view.labels);
  const editor = create('div', 'composer editor', row);
  let text = textOf(entry.content);

  const close = (): void => {
    editor.remove();
    row.classList.remove('editing');
  };
  const cancel = (): void => {
    close();
    row.querySelector<HTMLElement>('.actions button:last-of-type')?.focus();
  };
  const resend = (): void => {
    const edited = text.trim();
    const files = toParts(entry.content).filter((part) => part.type !== 'text');
    const content = files.length ? [...toParts(edited), ...files] : edited;
    if (isBlank(content) || !view.maySend(content)) return;
    close();
    void view.conversation.edit(entry.key, content);
  };
  const onKey = submitOnEnter(resend);
  const onInput = ({ target }: Event): void => {
    const field = target as HTMLTextAreaElement;
    field.parentElement!.dataset.text = text = field.value;
  };

  editor.addEventListener('keydown', (event) => {
    if (event.key !== 'Escape' || isComposing(event)) return;
    event.preventDefault();
    cancel();
  });
  row.classList.add('editing');
  render(
    html`<div class="grow" data-text=${text}>
        <textarea
          rows="1"
          dir="auto"
          aria-label=${labels.edit}
          .value=${text}
          @input=${onInput}
          @keydown=${onKey}
          @beforeinput=${onKey}
        ></textarea>
      </div>
      ${textButton(labels.cancel, cancel)}
      <button type="button" class="button primary" @click=${resend}>${labels.resend}</button>`,
    editor,
  );
  editor.querySelector('textarea')!.focus();
}
