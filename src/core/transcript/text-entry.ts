import { defined, reuseUnchanged } from '../../util/json.js';
import { nextVersion, type TextVersion } from '../../util/text-version.js';
import type { MessageContent } from '../props.js';
import { BaseEntry, type BaseEntryData } from './base-entry.js';

export interface TextData extends BaseEntryData {
  kind: 'text';
  content: MessageContent;
  streaming: boolean;
  cutOff: boolean;
}

/** Text from anyone, or reasoning. A message that goes on after a card has one entry for each stretch of text. */
export class TextEntry extends BaseEntry {
  readonly kind = 'text';
  #content: MessageContent = '';
  #version: TextVersion = {};
  #streaming = false;
  #cutOff = false;

  /** Only a user's message can have parts. */
  get content(): MessageContent {
    return this.#content;
  }

  get version(): TextVersion {
    return this.#version;
  }

  get streaming(): boolean {
    return this.#streaming;
  }

  /** True if its run failed, or was stopped, before the text was complete. */
  get cutOff(): boolean {
    return this.#cutOff;
  }

  append(text: string): void {
    this.#version = nextVersion(this.#version, text);
    this.#content += text;
    this.notify(this.#streaming ? 'delta' : 'update');
  }

  /** Content that only continues the present text is appended, so that a view need not draw it all again. */
  setContent(given: MessageContent): void {
    const before = this.#content;
    const content = reuseUnchanged(before, given);
    if (content === before) return;
    if (before && typeof before === 'string' && typeof content === 'string' && content.startsWith(before)) {
      this.append(content.slice(before.length));
      return;
    }
    this.#content = content;
    this.#version = {};
    this.notify('update');
  }

  startStreaming(): void {
    this.#setProgress(true, false);
  }

  endStreaming({ cutOff = false } = {}): void {
    this.#setProgress(false, cutOff);
  }

  toData(): TextData {
    const { kind, content, streaming, cutOff } = this;
    return defined({ kind, ...this.baseData, content, streaming, cutOff });
  }

  load(data: TextData): void {
    this.loadBaseData(data);
    this.setContent(data.content);
    this.#setProgress(!!data.streaming, !!data.cutOff);
  }

  #setProgress(streaming: boolean, cutOff: boolean): void {
    if (streaming === this.#streaming && cutOff === this.#cutOff) return;
    this.#streaming = streaming;
    this.#cutOff = cutOff;
    this.notify('update');
  }
}
