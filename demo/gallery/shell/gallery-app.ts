import { mdiClose, mdiMagnify, mdiMenu } from '@mdi/js';
import { html, nothing, type TemplateResult } from 'lit';
import { customElement, state } from 'lit/decorators.js';
import { keyed } from 'lit/directives/keyed.js';
import { catalog, type Story } from '../catalog.js';
import logo from '../icon.svg';
import { LightElement } from './light-element.js';
import { currentRoute, linkTo } from './route.js';
import './story-page.js';
import { icon } from './widgets.js';

/** The sidebar, and the story that the address names. */
@customElement('gallery-app')
export class GalleryApp extends LightElement {
  @state() private route = currentRoute();
  @state() private search = '';
  @state() private menuOpen = false;

  constructor() {
    super();
    addEventListener('hashchange', () => (this.route = currentRoute()));
    // Left alone, a file dropped on the gallery would replace it.
    addEventListener(
      'dragover',
      (event) => event.dataTransfer?.types.includes('Files') && event.preventDefault(),
    );
    addEventListener(
      'drop',
      (event) => event.dataTransfer?.types.includes('Files') && event.preventDefault(),
    );
  }

  protected override render(): TemplateResult {
    const groups = Object.entries(catalog)
      .map(([name, stories]) => ({ name, stories: stories.filter((story) => this.#matches(story)) }))
      .filter(({ stories }) => stories.length > 0);
    return html`
      <header class="brand">
        <img src=${logo} alt="" width="26" height="26" />
        <strong>&lt;copilot-chat&gt;</strong>
        <button class="skip" @click=${() => this.querySelector('h1')!.focus()}>Skip to the story</button>
        <button
          class="icon-button menu"
          aria-label="Stories"
          aria-expanded=${this.menuOpen}
          @click=${() => (this.menuOpen = !this.menuOpen)}
        >
          ${icon(this.menuOpen ? mdiClose : mdiMenu)}
        </button>
      </header>
      <nav aria-label="Stories" class=${this.menuOpen ? 'open' : ''}>
        <label class="search">
          ${icon(mdiMagnify)}
          <input
            type="search"
            aria-label="Find a story"
            placeholder="Find a story"
            @input=${this.#onSearch}
          />
        </label>
        ${groups.map(
          ({ name, stories }) => html`
            <h2>${name}</h2>
            <ul>
              ${stories.map((story) => this.#link(story))}
            </ul>
          `,
        )}
        ${groups.length === 0 ? html`<p class="empty">No story matches.</p>` : nothing}
      </nav>
      <main>${keyed(this.route, html`<story-page .route=${this.route}></story-page>`)}</main>
    `;
  }

  protected override updated(changed: Map<string, unknown>): void {
    document.title = `${this.route.story.title} · copilot-chat`;
    if (changed.has('route')) this.querySelector('[aria-current]')?.scrollIntoView({ block: 'nearest' });
  }

  #link(story: Story): TemplateResult {
    const current = story === this.route.story ? 'page' : nothing;
    return html`<li>
      <a href=${linkTo(story)} aria-current=${current} @click=${() => (this.menuOpen = false)}
        >${story.title}</a
      >
    </li>`;
  }

  #onSearch(event: Event): void {
    this.search = (event.target as HTMLInputElement).value.trim().toLowerCase();
  }

  #matches({ title, about }: Story): boolean {
    return `${title} ${about}`.toLowerCase().includes(this.search);
  }
}
