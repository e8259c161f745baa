import type { ContentPart } from '../../protocol/types.js';
import { newId } from '../../util/ids.js';
import { Observable } from '../../util/observable.js';
import { textOf, toParts } from '../content.js';
import type { MessageContent } from '../props.js';
import type { DraftState } from '../threads/draft-state.js';
import type { Upload } from './types.js';

/** A message that was sent before its files were ready. */
interface HeldMessage {
  id: string;
  content: MessageContent;
  send(content: MessageContent): Promise<void>;
  /** Settles what `hold` returned: with the run that the message leads to, or with nothing if it is taken back. */
  resolve(sending?: Promise<void>): void;
}

const sourceOf = (part: ContentPart): string => (part.type === 'text' ? '' : part.source.value);

/**
 * A thread's files that are not ready, and the messages that wait for them. A file that becomes ready joins its
 * message, or else the draft.
 */
export class PendingFiles extends Observable {
  #uploads: readonly Upload[] = [];
  #held: HeldMessage[] = [];
  /** Files become ready in any order. These two keep them in the order in which they were attached. */
  #attachedIds: string[] = [];
  readonly #idsBySource = new Map<string, string>();

  constructor(private readonly draft: DraftState) {
    super();
  }

  get uploads(): readonly Upload[] {
    return this.#uploads;
  }

  get hasHeldMessage(): boolean {
    return this.#held.length > 0;
  }

  get isEmpty(): boolean {
    return !this.#uploads.length && !this.hasHeldMessage;
  }

  find(id: string): Upload | undefined {
    return this.#uploads.find((upload) => upload.id === id);
  }

  add(upload: Upload): void {
    this.#attachedIds.push(upload.id);
    this.#setUploads([...this.#uploads, upload]);
  }

  update(id: string, fields: Partial<Upload>): void {
    this.#setUploads(this.#uploads.map((upload) => (upload.id === id ? { ...upload, ...fields } : upload)));
  }

  complete(id: string, part: ContentPart): void {
    const message = this.#messageOf(id);
    this.#idsBySource.set(sourceOf(part), id);
    if (message) message.content = this.#insert(toParts(message.content), part);
    else this.draft.edit({ attachments: this.#insert(this.draft.value.attachments, part) });
    this.#publishHeld();
    this.#setUploads(this.#uploads.filter((upload) => upload.id !== id));
  }

  fail(id: string, error: string): void {
    this.#takeBack(this.#messageOf(id));
    this.update(id, { error });
  }

  /** A message never goes without a file that it was sent with, so it returns to the composer. */
  remove(id: string): void {
    this.#takeBack(this.#messageOf(id));
    this.#setUploads(this.#uploads.filter((upload) => upload.id !== id));
  }

  /** Makes a message wait behind those that already do. With `takesFiles`, the composer's files become its own. */
  hold(content: MessageContent, takesFiles: boolean, send: HeldMessage['send']): Promise<void> {
    const id = newId();
    const sending = new Promise<void>((resolve) => this.#held.push({ id, content, send, resolve }));
    this.#publishHeld();
    if (takesFiles)
      this.#setUploads(this.#uploads.map((upload) => ({ ...upload, messageId: upload.messageId ?? id })));
    return sending;
  }

  /** Sends the messages that wait for no file any more, in their order. */
  sendReadyMessages(): void {
    for (const message of [...this.#held]) {
      if (message !== this.#held[0] || this.#uploads.some(({ messageId }) => messageId === message.id))
        return;
      this.#held.shift();
      this.#publishHeld();
      message.resolve(message.send(message.content));
    }
  }

  /** Takes over the files of a thread whose draft this one gets. Its waiting messages become part of that draft. */
  takeOver(other: PendingFiles): void {
    other.#takeBack(other.#held[0]);
    for (const upload of other.uploads) this.add(upload);
    other.#setUploads([]);
  }

  #messageOf(uploadId: string): HeldMessage | undefined {
    const messageId = this.find(uploadId)?.messageId;
    return this.#held.find(({ id }) => id === messageId);
  }

  /** The messages behind this one return with it, so that none overtakes it. */
  #takeBack(message: HeldMessage | undefined): void {
    if (!message) return;
    const messages = this.#held.splice(this.#held.indexOf(message));
    const isReturned = ({ messageId }: Upload): boolean => messages.some(({ id }) => id === messageId);
    this.#publishHeld();
    this.draft.restore(messages.map(({ content }) => content));
    this.#setUploads(
      this.#uploads.map((upload) => (isReturned(upload) ? { ...upload, messageId: undefined } : upload)),
    );
    for (const { resolve } of messages) resolve();
  }

  #insert(parts: readonly ContentPart[], added: ContentPart): ContentPart[] {
    const positionOf = (part: ContentPart): number =>
      this.#attachedIds.indexOf(this.#idsBySource.get(sourceOf(part)) ?? '');
    const index = parts.findIndex((part) => positionOf(part) > positionOf(added));
    const kept = parts.filter((part) => part.type !== 'text' || part.text);
    kept.splice(index < 0 ? kept.length : kept.indexOf(parts[index]!), 0, added);
    return kept;
  }

  #publishHeld(): void {
    this.draft.setHeld(this.#held.map(({ id, content }) => ({ id, text: textOf(content), content })));
  }

  #setUploads(uploads: readonly Upload[]): void {
    this.#uploads = uploads;
    if (!uploads.length) {
      this.#attachedIds = [];
      this.#idsBySource.clear();
    }
    this.notify();
  }
}
