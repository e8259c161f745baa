import type { Turn } from '../../core/view-model/types.js';
import { directionOf } from '../../markdown/parse/direction.js';
import type { ContentPart } from '../../protocol/types.js';
import { SentFiles } from '../attachments/sent-files.js';
import type { Settings } from '../settings.js';
import { create } from '../shared/dom.js';
import type { FeatureLoader } from '../shared/feature-loader.js';

export const filesOf = (turn: Turn): ContentPart[] =>
  turn.parts.filter((part) => part.type === 'file').map((part) => part.file);

/** Draws a user's turn: the text as it was typed, below its files. */
export class UserMessage {
  readonly #features: FeatureLoader;
  readonly #bubble: HTMLElement;
  #files?: SentFiles;

  constructor(container: HTMLElement, features: FeatureLoader) {
    this.#features = features;
    this.#bubble = create('article', 'bubble', container);
    this.#bubble.setAttribute('part', 'user-message');
  }

  show(turn: Turn, settings: Settings): void {
    const bubble = this.#bubble;
    bubble.ariaLabel = settings.labels.user;
    bubble.dir = directionOf(turn.text) ?? 'auto';
    // Writing the same text again would drop the reader's selection.
    if (bubble.textContent !== turn.text) bubble.textContent = turn.text;

    const files = filesOf(turn);
    if (files.length && !this.#files) {
      this.#files = new SentFiles(this.#features);
      bubble.before(this.#files.node);
    }
    this.#files?.show(files, settings);
  }
}
