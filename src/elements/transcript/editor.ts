import { html, nothing, render } from 'lit';
import type { Draft } from '../../core/view-model/types.js';
import type { ContentPart } from '../../protocol/types.js';
import { importAttachments } from '../attachments/load.js';
import type { Settings } from '../settings.js';
import { textButton } from '../shared/buttons.js';
import { create } from '../shared/dom.js';
import type { FeatureLoader } from '../shared/feature-loader.js';
import { isComposing, submitOnEnter } from '../shared/keys.js';

interface EditorOptions {
  message: Draft;
  settings: Settings;
  features: FeatureLoader;
  /** Returns whether the message was sent. If it was not, the editor stays open. */
  onSubmit(message: Draft): boolean;
  onCancel(): void;
}

/** Shows a text area and the files in place of the user's message in `turnNode`, until the edit is sent or cancelled. */
export function openEditor(turnNode: HTMLElement, options: EditorOptions): void {
  if (turnNode.classList.contains('editing')) return;
  const { message, settings, features, onSubmit, onCancel } = options;
  const { labels } = settings;
  const editor = create('div', 'composer editor', turnNode);
  let { text, attachments } = message;

  const close = (): void => {
    editor.remove();
    turnNode.classList.remove('editing');
  };
  const cancel = (): void => {
    close();
    onCancel();
  };
  const submit = (): void => {
    if (onSubmit({ text, attachments })) close();
  };
  const onKey = submitOnEnter(submit);
  const onInput = ({ target }: Event): void => {
    text = (target as HTMLTextAreaElement).value;
    draw();
  };
  const focus = (): void => editor.querySelector('textarea')!.focus();
  const removeFile = (removed: ContentPart): void => {
    attachments = attachments.filter((part) => part !== removed);
    draw();
    focus();
  };

  function draw(): void {
    const files = attachments.length ? features.get(importAttachments, draw) : undefined;
    render(
      html`${files?.renderFiles(attachments, settings, removeFile) ?? nothing}
        <div class="grow" data-text=${text}>
          <textarea
            rows="1"
            dir="auto"
            aria-label=${labels.edit}
            .value=${message.text}
            @input=${onInput}
            @keydown=${onKey}
            @beforeinput=${onKey}
          ></textarea>
        </div>
        ${textButton(labels.cancel, cancel)}
        <button type="button" class="button primary" @click=${submit}>${labels.resend}</button>`,
      editor,
    );
  }

  editor.addEventListener('keydown', (event) => {
    if (event.key !== 'Escape' || isComposing(event)) return;
    event.preventDefault();
    cancel();
  });
  turnNode.classList.add('editing');
  draw();
  focus();
}
