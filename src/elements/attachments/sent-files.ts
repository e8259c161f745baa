import { nothing, render } from 'lit';
import type { ContentPart } from '../../protocol/types.js';
import type { Settings } from '../settings.js';
import { create } from '../shared/dom.js';
import type { FeatureLoader } from '../shared/feature-loader.js';
import { importAttachments } from './load.js';

/** Shows the files of a message, once the code for that has loaded. */
export class SentFiles {
  readonly node = create('div', '');
  readonly #features: FeatureLoader;
  readonly #fromAgent: boolean;
  #files: readonly ContentPart[] = [];
  #settings!: Settings;

  constructor(features: FeatureLoader, { fromAgent = false } = {}) {
    this.#fromAgent = fromAgent;
    this.#features = features;
  }

  show(files: readonly ContentPart[], settings: Settings): void {
    this.#files = files;
    this.#settings = settings;
    this.#draw();
  }

  #draw(): void {
    const attachments = this.#features.get(importAttachments, () => this.#draw());
    const renderList = this.#fromAgent ? attachments?.renderAgentFiles : attachments?.renderFiles;
    render(this.#files.length ? renderList?.(this.#files, this.#settings) : nothing, this.node);
  }
}
