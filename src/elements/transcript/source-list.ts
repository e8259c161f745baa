import { render } from 'lit';
import type { Source } from '../../core/view-model/types.js';
import type { ChatLabels } from '../labels.js';
import { create } from '../shared/dom.js';
import type { FeatureLoader } from '../shared/feature-loader.js';

const importSources = () => import('./sources.js');

/** Shows the sources of a reply, once the code for that has loaded. */
export class SourceList {
  readonly node = create('div', '');
  #sources: readonly Source[] = [];
  #labels?: ChatLabels;

  constructor(private readonly features: FeatureLoader) {}

  show(sources: readonly Source[], labels: ChatLabels): void {
    if (sources === this.#sources && labels === this.#labels) return;
    this.#sources = sources;
    this.#labels = labels;
    this.#draw();
  }

  readonly #draw = (): void => {
    const feature = this.features.get(importSources, this.#draw);
    render(feature?.renderSources(this.#sources, this.#labels!), this.node);
  };
}
