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
  #files: readonly ContentPart[] = [];
  #settings!: Settings;

  constructor(features: FeatureLoader) {
    this.#features = features;
  }

  show(files: readonly ContentPart[], settings: Settings): void {
    this.#files = files;
    this.#settings = settings;
    this.#draw();
  }

  #draw(): void {
    const attachments = this.#features.get(importAttachments, () => this.#draw());
    render(this.#files.length ? attachments?.renderFiles(this.#files, this.#settings) : nothing, this.node);
  }
}
