import { html, render } from 'lit';
import type { ChatLabels } from '../labels.js';
import { textButton } from '../shared/buttons.js';
import { create } from '../shared/dom.js';
import { isComposing, submitOnEnter } from '../shared/keys.js';

interface EditorOptions {
  text: string;
  labels: ChatLabels;
  /** Returns whether the text was sent. If it was not, the editor stays open. */
  onSubmit(text: string): boolean;
  onCancel(): void;
}

/** Shows a text area in place of the user's message in `turnNode`, until the edit is sent or cancelled. */
export function openEditor(turnNode: HTMLElement, { text, labels, onSubmit, onCancel }: EditorOptions): void {
  if (turnNode.classList.contains('editing')) return;
  const editor = create('div', 'composer editor', turnNode);
  let editedText = text;

  const close = (): void => {
    editor.remove();
    turnNode.classList.remove('editing');
  };
  const cancel = (): void => {
    close();
    onCancel();
  };
  const submit = (): void => {
    if (onSubmit(editedText)) close();
  };
  const onKey = submitOnEnter(submit);
  const onInput = ({ target }: Event): void => {
    const field = target as HTMLTextAreaElement;
    editedText = field.value;
    field.parentElement!.dataset.text = editedText;
  };

  editor.addEventListener('keydown', (event) => {
    if (event.key !== 'Escape' || isComposing(event)) return;
    event.preventDefault();
    cancel();
  });
  turnNode.classList.add('editing');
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
      <button type="button" class="button primary" @click=${submit}>${labels.resend}</button>`,
    editor,
  );
  editor.querySelector('textarea')!.focus();
}
