import { mdiChevronRight, mdiClose, mdiMagnify, mdiMenu } from '@mdi/js';
import { html, nothing, type TemplateResult } from 'lit';
import { customElement, state } from 'lit/decorators.js';
import { keyed } from 'lit/directives/keyed.js';
import { groups, type Group } from '../catalog.js';
import logo from '../icon.svg';
import type { Story } from '../story.js';
import { LightElement } from './light-element.js';
import { currentRoute, linkTo } from './route.js';
import './story-page.js';
import { icon } from './widgets.js';

/** The navigation, and the story that the address names. */
@customElement('gallery-app')
export class GalleryApp extends LightElement {
  @state() private route = currentRoute();
  @state() private search = '';
  @state() private menuOpen = false;

  constructor() {
    super();
    addEventListener('hashchange', () => {
      this.route = currentRoute();
    });
    addEventListener('dragover', keepPageOnFileDrop);
    addEventListener('drop', keepPageOnFileDrop);
  }

  protected override render(): TemplateResult {
    const matchingGroups = groups
      .map(({ title, stories }) => ({ title, stories: stories.filter((story) => this.#matches(story)) }))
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
          @click=${this.#toggleMenu}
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
        ${keyed(
          this.search,
          matchingGroups.map((group) => this.#group(group)),
        )}
        ${matchingGroups.length === 0 ? html`<p class="empty">No story matches.</p>` : nothing}
      </nav>
      <main>${keyed(this.route, this.#page())}</main>
    `;
  }

  protected override updated(changed: Map<string, unknown>): void {
    document.title = `${this.route.story?.title ?? 'No such story'} · copilot-chat`;
    if (changed.has('route')) this.#revealCurrentLink();
  }

  #page(): TemplateResult {
    const { id, story, at } = this.route;
    if (story) return html`<story-page .story=${story} .at=${at}></story-page>`;
    return html`<div class="not-found">
      <header class="story-header">
        <div>
          <h1 tabindex="-1">No such story</h1>
          <p>The gallery has no story called “${id}”. Choose one from the list.</p>
        </div>
      </header>
    </div>`;
  }

  /** Groups share a `name`, so the browser keeps only one of them open. A search opens all that match. */
  #group({ title, stories }: Group): TemplateResult {
    const isCurrent = stories.some((story) => story === this.route.story);
    return html`<details name=${this.search ? nothing : 'group'} ?open=${isCurrent || this.search !== ''}>
      <summary>${icon(mdiChevronRight)} ${title} <small>${stories.length}</small></summary>
      <ul>
        ${stories.map((story) => this.#link(story))}
      </ul>
    </details>`;
  }

  #link(story: Story): TemplateResult {
    const current = story === this.route.story ? 'page' : nothing;
    return html`<li>
      <a href=${linkTo(story)} aria-current=${current} @click=${this.#closeMenu}>${story.title}</a>
    </li>`;
  }

  #revealCurrentLink(): void {
    const link = this.querySelector('[aria-current]');
    link?.closest('details')?.toggleAttribute('open', true);
    link?.scrollIntoView({ block: 'nearest' });
  }

  #toggleMenu(): void {
    this.menuOpen = !this.menuOpen;
  }

  #closeMenu(): void {
    this.menuOpen = false;
  }

  #onSearch(event: Event): void {
    this.search = (event.target as HTMLInputElement).value.trim().toLowerCase();
  }

  #matches({ title, about }: Story): boolean {
    return `${title} ${about}`.toLowerCase().includes(this.search);
  }
}

/** By default, a browser leaves the page to show a file that is dropped on it. */
function keepPageOnFileDrop(event: DragEvent): void {
  if (event.dataTransfer?.types.includes('Files')) event.preventDefault();
}
