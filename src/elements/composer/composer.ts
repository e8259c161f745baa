import { html, nothing, type TemplateResult } from 'lit';
import { contentOf, isBlank } from '../../core/content.js';
import { isOn, type Suggestion } from '../options.js';
import type { ChatView } from '../chat/chat-view.js';
import { iconButton, icons, textButton } from '../shared/controls.js';
import { submitOnEnter } from '../shared/keys.js';

/** Where a message is written. What it holds is the conversation's draft. */
export class Composer {
  /** Present while files are being read, which a message must not leave without. */
  #reading?: Promise<void>;
  readonly #onKey = submitOnEnter(() => void this.#submit());

  constructor(private readonly view: ChatView) {}

  render(): TemplateResult {
    const { chat, conversation, labels, parts, update } = this.view;
    const { draft, status } = conversation;
    const attachments = draft.attachments.length ? parts.get('attachments', update) : undefined;
    const stoppable = status === 'running' || status === 'waiting';
    return html`
      ${
        status === 'idle' && chat.suggestions?.length
          ? html`<div class="suggestions">${chat.suggestions.map((each) => this.#suggestion(each))}</div>`
          : nothing
      }
      <div class="composer" part="composer">
        ${attachments?.renderDraft(this.view)}
        ${
          isOn(chat.allowAttachments)
            ? html`${iconButton(icons.plus, labels.attach, () => this.view.find('.picker')!.click())}
                <input
                  class="picker"
                  type="file"
                  multiple
                  hidden
                  accept=${this.#accept}
                  @change=${this.#onPick}
                />`
            : nothing
        }
        <div class="grow" data-text=${draft.text}>
          <textarea
            class="input"
            part="input"
            rows="1"
            .dir=${draft.text ? 'auto' : ''}
            enterkeyhint="send"
            aria-label=${labels.input}
            placeholder=${labels.placeholder}
            @input=${this.#onInput}
            @keydown=${this.#onKey}
            @beforeinput=${this.#onKey}
            @paste=${this.#onPaste}
          ></textarea>
        </div>
        ${
          stoppable
            ? iconButton(icons.stop, labels.stop, () => conversation.stop(), {
                class: 'stop',
                part: 'stop-button',
              })
            : nothing
        }
        ${iconButton(icons.up, labels.send, () => this.#submit(), {
          class: isBlank(contentOf(draft)) ? 'send' : 'send primary',
          part: 'send-button',
        })}
      </div>
    `;
  }

  /** Writing the text that is already there would end a composition and clear the undo history. */
  sync(): void {
    const input = this.view.find('.input') as HTMLTextAreaElement;
    const { text } = this.view.conversation.draft;
    if (input.value !== text) input.value = text;
  }

  /** A listener for `dragover` and `drop` anywhere in the chat. A card that takes files itself goes first. */
  readonly onDrag = (event: DragEvent): void => {
    if (!event.defaultPrevented && event.dataTransfer?.types.includes('Files'))
      this.#attach(event, event.dataTransfer.files);
  };

  readonly #onInput = ({ target }: Event): void => {
    const { conversation } = this.view;
    conversation.draft = { ...conversation.draft, text: (target as HTMLTextAreaElement).value };
  };

  readonly #onPick = (event: Event): void => {
    const picker = event.target as HTMLInputElement;
    this.#attach(event, picker.files!);
    picker.value = '';
  };

  /** Office programs put a picture of copied text beside the text, and it is the text that is meant. */
  readonly #onPaste = (event: ClipboardEvent): void => {
    const data = event.clipboardData;
    if (data?.files.length && !(data.types.includes('text/html') && data.getData('text/plain')))
      this.#attach(event, data.files);
  };

  get #accept(): string {
    const { allowAttachments } = this.view.chat;
    return typeof allowAttachments === 'string' ? allowAttachments : '';
  }

  #suggestion(suggestion: Suggestion): TemplateResult {
    const { title, message } =
      typeof suggestion === 'string' ? { title: suggestion, message: suggestion } : suggestion;
    return textButton(title, () => this.view.chat.send(message), 'suggestion');
  }

  #attach(event: Event, [...files]: FileList): void {
    const { view } = this;
    if (!isOn(view.chat.allowAttachments)) return;
    event.preventDefault();
    if (!files.length) return;
    view.notices.clear();
    const reading = Promise.all([view.parts.load('attachments'), this.#reading]).then(async ([part]) => {
      await part?.attach(files, this.#accept, view);
      if (this.#reading === reading) this.#reading = undefined;
    });
    this.#reading = reading;
  }

  async #submit(): Promise<void> {
    if (this.#reading) await this.#reading;
    const { conversation } = this.view;
    const { draft } = conversation;
    const text = draft.text.trim();
    const content = draft.attachments.length ? contentOf({ ...draft, text }).slice(text ? 0 : 1) : text;
    if (isBlank(content) || !this.view.maySend(content)) return;
    conversation.draft = { text: '', attachments: [] };
    await conversation.send(content);
  }
}
