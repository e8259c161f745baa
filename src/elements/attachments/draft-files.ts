import { html, nothing } from 'lit';
import { createRef, ref } from 'lit/directives/ref.js';
import type { Conversation } from '../../headless/conversation.js';
import type { ContentPart } from '../../protocol/types.js';
import { isOn } from '../options.js';
import type { Settings } from '../settings.js';
import { iconButton } from '../shared/buttons.js';
import type { FeatureLoader } from '../shared/feature-loader.js';
import { icons } from '../shared/icons.js';
import { importAttachments } from './load.js';

export interface DraftFilesOptions {
  conversation(): Pick<Conversation, 'draft' | 'editDraft' | 'report'>;
  settings(): Settings;
  /** The chat's `allowAttachments`. */
  allowed(): string | boolean | undefined;
  features: FeatureLoader;
  requestUpdate(): void;
  /** The person has picked, pasted or dropped files. */
  onAttach(): void;
}

/** The files of the draft: the ways to add one, and their list in the composer. */
export class DraftFiles {
  readonly #options: DraftFilesOptions;
  readonly #picker = createRef<HTMLInputElement>();
  #reading?: Promise<void>;

  constructor(options: DraftFilesOptions) {
    this.#options = options;
  }

  /** A promise while files are being read, and otherwise `undefined`. A message must wait for its files. */
  get reading(): Promise<void> | undefined {
    return this.#reading;
  }

  renderList(): unknown {
    const { conversation, features, settings, requestUpdate } = this.#options;
    const { attachments } = conversation().draft;
    if (!attachments.length) return nothing;
    const feature = features.get(importAttachments, requestUpdate);
    return feature?.renderFiles(attachments, settings(), (part) => this.#remove(part));
  }

  renderPicker(): unknown {
    const { allowed, settings } = this.#options;
    if (!isOn(allowed())) return nothing;
    return html`${iconButton(icons.plus, settings().labels.attach, () => this.#picker.value?.click())}
      <input
        class="picker"
        type="file"
        multiple
        hidden
        accept=${this.#accept}
        @change=${this.#onPick}
        ${ref(this.#picker)}
      />`;
  }

  /** A listener for `dragover` and `drop` anywhere in the chat. It leaves alone what a card has handled. */
  readonly onDrag = (event: DragEvent): void => {
    if (!event.defaultPrevented && event.dataTransfer?.types.includes('Files')) {
      this.#attach(event, event.dataTransfer.files);
    }
  };

  readonly onPaste = (event: ClipboardEvent): void => {
    const data = event.clipboardData;
    if (!data?.files.length) return;
    // Office programs put a picture of copied text beside the text. The person means the text.
    const isRichText = data.types.includes('text/html') && data.getData('text/plain');
    if (!isRichText) this.#attach(event, data.files);
  };

  readonly #onPick = (event: Event): void => {
    const picker = event.target as HTMLInputElement;
    this.#attach(event, picker.files!);
    picker.value = '';
  };

  get #accept(): string {
    const allowed = this.#options.allowed();
    return typeof allowed === 'string' ? allowed : '';
  }

  #attach(event: Event, files: FileList): void {
    if (!isOn(this.#options.allowed())) return;
    event.preventDefault();
    if (!files.length) return;
    this.#options.onAttach();
    const reading = this.#read([...files]).then(() => {
      if (this.#reading === reading) this.#reading = undefined;
    });
    this.#reading = reading;
  }

  /** Waits for earlier files first, so that the draft has them in the order in which they were given. */
  async #read(files: File[]): Promise<void> {
    const { features, settings } = this.#options;
    const [feature] = await Promise.all([features.load(importAttachments), this.#reading]);
    const conversation = this.#options.conversation();
    await feature?.readFiles(files, {
      accept: this.#accept,
      labels: settings().labels,
      onRead: (part) => conversation.editDraft({ attachments: [...conversation.draft.attachments, part] }),
      onRefuse: (message, cause) => conversation.report('attachment-refused', message, cause),
    });
  }

  #remove(removed: ContentPart): void {
    const conversation = this.#options.conversation();
    conversation.editDraft({
      attachments: conversation.draft.attachments.filter((part) => part !== removed),
    });
  }
}
