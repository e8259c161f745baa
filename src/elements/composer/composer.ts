import { html, nothing, type TemplateResult } from 'lit';
import { live } from 'lit/directives/live.js';
import { createRef, ref } from 'lit/directives/ref.js';
import { isBlank, messageOfDraft } from '../../core/content.js';
import type { MessageContent } from '../../core/props.js';
import { isUnderWay } from '../../display/turn-buttons.js';
import type { Conversation } from '../../headless/conversation.js';
import type { DraftFiles } from '../attachments/draft-files.js';
import type { ChatLabels } from '../labels.js';
import { iconButton } from '../shared/buttons.js';
import type { FeatureLoader } from '../shared/feature-loader.js';
import { icons } from '../shared/icons.js';
import { enterSends, submitOnEnter } from '../shared/keys.js';
import type { TriggerMenu } from './trigger-menu.js';

const importTriggerMenu = () => import('./trigger-menu.js');

export interface ComposerOptions {
  chat: Element;
  conversation(): Pick<
    Conversation,
    'draft' | 'editDraft' | 'threadId' | 'status' | 'send' | 'stop' | 'scope' | 'report'
  >;
  features: FeatureLoader;
  requestUpdate(): void;
  files: DraftFiles;
  /** Returns whether a message may be sent. A blank one may not, and the page can cancel any. */
  confirmSubmit(content: MessageContent): boolean;
}

/** The box in which a message is written. It shows and edits the conversation's draft. */
export class Composer {
  readonly #options: ComposerOptions;
  readonly #input = createRef<HTMLTextAreaElement>();
  readonly #onKey = submitOnEnter(
    () => void this.#submit(),
    () => this.#triggerMenu?.choose() ?? false,
  );
  #triggerMenu?: TriggerMenu;

  constructor(options: ComposerOptions) {
    this.#options = options;
  }

  focus(options?: FocusOptions): void {
    this.#input.value?.focus(options);
  }

  /** Call this after each render. */
  updated(): void {
    this.#triggerMenu ??= this.#loadTriggerMenu();
    this.#triggerMenu?.updated();
  }

  render(labels: ChatLabels): TemplateResult {
    const { files } = this.#options;
    return html`<div class="composer" part="composer">
      <slot name="composer-top"></slot>
      ${files.renderList()} ${files.renderPicker()}
      <slot name="composer-start"></slot>
      ${this.#renderInput(labels)} ${this.#triggerMenu?.render(labels)}
      <slot name="composer-end"></slot>
      ${this.#renderStop(labels)} ${this.#renderSend(labels)}
    </div>`;
  }

  /** Returns `undefined` until the page has a trigger, and the menu's code has loaded. */
  #loadTriggerMenu(): TriggerMenu | undefined {
    const { conversation, features, requestUpdate } = this.#options;
    if (!conversation().scope.visible('trigger').length) return undefined;
    const feature = features.get(importTriggerMenu, requestUpdate);
    return feature && new feature.TriggerMenu({ input: this.#input.value!, conversation, requestUpdate });
  }

  /** `live` skips a value that the field already has. Writing it would end an IME composition and clear undo. */
  #renderInput(labels: ChatLabels): TemplateResult {
    const { text } = this.#options.conversation().draft;
    return html`<div class="grow" part="input-box" data-text=${text}>
      <textarea
        class="input"
        part="input"
        rows="1"
        enterkeyhint=${enterSends(this.#options.chat) ? 'send' : 'enter'}
        aria-label=${labels.input}
        placeholder=${labels.placeholder}
        .dir=${text ? 'auto' : ''}
        .value=${live(text)}
        @input=${this.#onInput}
        @keydown=${this.#onKey}
        @beforeinput=${this.#onKey}
        @paste=${this.#options.files.onPaste}
        ${ref(this.#input)}
      ></textarea>
    </div>`;
  }

  #renderStop(labels: ChatLabels): unknown {
    const conversation = this.#options.conversation();
    if (!isUnderWay(conversation.status)) return nothing;
    // While a question waits, a new message ends it too, so Send is enough.
    const isReplaced = conversation.status === 'waiting' && !this.#isEmpty;
    return iconButton(icons.stop, labels.stop, () => conversation.stop(), {
      class: isReplaced ? 'stop replaced' : 'stop',
      part: 'stop-button',
    });
  }

  get #isEmpty(): boolean {
    const { conversation, files } = this.#options;
    return isBlank(messageOfDraft(conversation().draft)) && !files.hasUploads;
  }

  #renderSend(labels: ChatLabels): TemplateResult {
    return iconButton(icons.up, labels.send, () => this.#submit(), {
      class: this.#isEmpty ? 'send' : 'send primary',
      part: 'send-button',
    });
  }

  readonly #onInput = ({ target }: Event): void => {
    this.#options.conversation().editDraft({ text: (target as HTMLTextAreaElement).value });
  };

  async #submit(): Promise<void> {
    const { files, confirmSubmit } = this.#options;
    const conversation = this.#options.conversation();
    const { threadId } = conversation;
    const isComplete = !files.reading || (await files.reading);
    if (!isComplete || conversation.threadId !== threadId) return;
    const content = messageOfDraft(conversation.draft);
    if (!confirmSubmit(content)) return;
    conversation.editDraft({ text: '', attachments: [] });
    await conversation.send(content);
  }
}
