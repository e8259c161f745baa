import { html, nothing } from 'lit';
import { createRef, ref } from 'lit/directives/ref.js';
import { toParts } from '../../core/content.js';
import type { Upload } from '../../core/uploads/types.js';
import type { QueuedMessage } from '../../core/view-model/types.js';
import type { Conversation } from '../../headless/conversation.js';
import type { ContentPart } from '../../protocol/types.js';
import { isOn } from '../options.js';
import type { Settings } from '../settings.js';
import { iconButton } from '../shared/buttons.js';
import type { FeatureLoader } from '../shared/feature-loader.js';
import { icons } from '../shared/icons.js';
import { importAttachments } from './load.js';

export interface DraftFilesOptions {
  conversation(): Pick<Conversation, 'draft' | 'editDraft' | 'attachWith' | 'uploads' | 'options'>;
  settings(): Settings;
  /** The chat's `allowAttachments`. */
  allowed(): string | boolean | undefined;
  features: FeatureLoader;
  requestUpdate(): void;
  /** The person has picked, pasted or dropped files, or tried one again. */
  onAttach(): void;
}

/** The files of the draft: the ways to add one, and their list in the composer. */
export class DraftFiles {
  readonly #options: DraftFilesOptions;
  readonly #picker = createRef<HTMLInputElement>();
  #reading?: Promise<boolean>;

  constructor(options: DraftFilesOptions) {
    this.#options = options;
  }

  /**
   * A promise while files are being read, and otherwise `undefined`. It resolves to whether none was refused.
   * Reading is quick, so the composer waits for it, and `copilot-submit` has the whole message.
   */
  get reading(): Promise<boolean> | undefined {
    return this.#reading;
  }

  /** Whether the composer has files that are not ready. */
  get hasUploads(): boolean {
    return this.#uploadsOf(undefined).length > 0;
  }

  async attach(files: Iterable<File>): Promise<void> {
    const { settings, onAttach } = this.#options;
    const conversation = this.#options.conversation();
    onAttach();
    const attaching = conversation.attachWith(files, { accept: this.#accept, labels: settings().labels });
    const reading = Promise.all([attaching, this.#reading ?? true]).then((results) => results.every(Boolean));
    if (!conversation.options.upload) this.#reading = reading;
    try {
      await reading;
    } finally {
      if (this.#reading === reading) this.#reading = undefined;
    }
  }

  renderList(): unknown {
    const { attachments } = this.#options.conversation().draft;
    return this.#renderFiles(attachments, this.#uploadsOf(undefined), (part) => this.#remove(part));
  }

  /** The files of a queued message, with those that it waits for. */
  renderWaiting({ id, content }: QueuedMessage): unknown {
    const files = toParts(content).filter(({ type }) => type !== 'text');
    return this.#renderFiles(files, this.#uploadsOf(id));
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
    if (files.length) void this.attach(files);
  }

  #uploadsOf(messageId: string | undefined): Upload[] {
    return this.#options.conversation().uploads.filter((upload) => upload.messageId === messageId);
  }

  #renderFiles(
    parts: readonly ContentPart[],
    uploads: Upload[],
    onRemove?: (part: ContentPart) => void,
  ): unknown {
    const { features, settings, requestUpdate, onAttach } = this.#options;
    if (!parts.length && !uploads.length) return nothing;
    const withoutNotice = (upload: Upload): Upload => ({
      ...upload,
      retry() {
        onAttach();
        upload.retry();
      },
    });
    const feature = features.get(importAttachments, requestUpdate);
    return feature?.renderFiles(parts, settings(), onRemove, uploads.map(withoutNotice));
  }

  #remove(removed: ContentPart): void {
    const conversation = this.#options.conversation();
    conversation.editDraft({
      attachments: conversation.draft.attachments.filter((part) => part !== removed),
    });
  }
}
