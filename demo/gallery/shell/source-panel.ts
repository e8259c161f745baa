import { mdiCheck, mdiContentCopy } from '@mdi/js';
import { html, type TemplateResult } from 'lit';
import { customElement, property, state } from 'lit/decorators.js';
import { highlight } from './highlight.js';
import { LightElement } from './light-element.js';
import type { Source } from './sources.js';
import { icon, segmented } from './widgets.js';

/** Source files, highlighted and ready to copy. */
@customElement('source-panel')
export class SourcePanel extends LightElement {
  @property({ attribute: false }) sources: Source[] = [];
  @state() private index = 0;
  @state() private shown?: { text: string; tokens: unknown };
  @state() private copied = false;

  protected override willUpdate(changed: Map<string, unknown>): void {
    if (changed.has('sources') || changed.has('index')) void this.#load();
  }

  protected override render(): TemplateResult {
    const files = this.sources.map(({ name }, value) => ({ value, label: name }));
    return html`
      <div class="panel-bar">
        ${segmented('File', files, this.index, (index) => this.#select(index))}
        <button class="text-button" aria-live="polite" @click=${this.#copy}>
          ${icon(this.copied ? mdiCheck : mdiContentCopy)} ${this.copied ? 'Copied' : 'Copy'}
        </button>
      </div>
      <pre
        class="code"
        tabindex="0"
        role="group"
        aria-label="Source code"
      ><code>${this.shown?.tokens}</code></pre>
    `;
  }

  #select(index: number): void {
    this.index = index;
  }

  async #load(): Promise<void> {
    const source = this.sources[this.index];
    if (!source) return;
    const text = await source.load();
    const tokens = highlight(text, source.name.split('.').at(-1)!);
    if (source === this.sources[this.index]) this.shown = { text, tokens };
  }

  async #copy(): Promise<void> {
    await navigator.clipboard.writeText(this.shown?.text ?? '');
    this.copied = true;
    setTimeout(() => {
      this.copied = false;
    }, 1500);
  }
}
