import { html, nothing, type TemplateResult } from 'lit';
import { customElement, property, state } from 'lit/decorators.js';
import { guard } from 'lit/directives/guard.js';
import type { Story } from '../story.js';
import { controlsPanel } from './controls-panel.js';
import { LightElement } from './light-element.js';
import { FILTERS } from './log-panel.js';
import type { PreviewController } from './preview-controller.js';
import './source-panel.js';
import { sourcesOf } from './sources.js';
import { segmented } from './widgets.js';

type Tab = 'Source' | 'Controls' | 'Log';

/** The next story opens on the tab that the viewer last chose. */
let lastChosenTab: Tab = 'Source';

/** The panels beside a story: its source, the chat's attributes and the log. */
@customElement('story-inspector')
export class StoryInspector extends LightElement {
  @property({ attribute: false }) story!: Story;
  // The controller changes in place, so the same object may have new values.
  @property({ attribute: false, hasChanged: () => true }) preview!: PreviewController;
  @state() private tab = lastChosenTab;

  /** The viewer's own agent or recording has no source to show. */
  get #hasSource(): boolean {
    return !('asksFor' in this.story);
  }

  override connectedCallback(): void {
    super.connectedCallback();
    if (!this.#hasSource) this.tab = 'Log';
  }

  protected override render(): TemplateResult {
    const names: Tab[] = this.#hasSource ? ['Source', 'Controls', 'Log'] : ['Controls', 'Log'];
    const tabs = names.map((value) => ({ value, label: value }));
    return html`
      <section class="inspector" aria-label="Inspector">
        <div class="tabs">
          ${segmented('Panel', tabs, this.tab, (tab) => this.#choose(tab))} ${this.#problemCount()}
        </div>
        ${this.#panel()}
      </section>
    `;
  }

  #panel(): TemplateResult {
    const { story, preview } = this;
    switch (this.tab) {
      case 'Source':
        return html`<source-panel .sources=${guard([story], () => sourcesOf(story))}></source-panel>`;
      case 'Controls':
        return controlsPanel(preview.chat, (control, value) => preview.setControl(control, value));
      case 'Log':
        return html`<log-panel .entries=${preview.log}></log-panel>`;
    }
  }

  #problemCount(): TemplateResult | typeof nothing {
    const count = this.preview.log.filter(({ kind }) => FILTERS.Problems.includes(kind)).length;
    if (count === 0) return nothing;
    const noun = count === 1 ? 'problem' : 'problems';
    return html`<button class="badge" @click=${this.#showProblems}>${count} ${noun}</button>`;
  }

  #choose(tab: Tab): void {
    this.tab = tab;
    lastChosenTab = tab;
  }

  async #showProblems(): Promise<void> {
    this.tab = 'Log';
    await this.updateComplete;
    this.querySelector('log-panel')!.kinds = FILTERS.Problems;
  }
}
