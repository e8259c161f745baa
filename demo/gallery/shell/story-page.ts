import { mdiDockRight, mdiOpenInNew } from '@mdi/js';
import type { CopilotChat } from 'copilot-chat-element';
import type { Reply } from 'copilot-chat-element/testing';
import { html, nothing, type TemplateResult } from 'lit';
import { customElement, property, state } from 'lit/decorators.js';
import { guard } from 'lit/directives/guard.js';
import type { StageWindow } from '../stage.js';
import { agentForm } from './agent-form.js';
import { controlsPanel } from './controls-panel.js';
import { LightElement } from './light-element.js';
import { FILTERS } from './log-panel.js';
import './recording-form.js';
import { linkTo, type Route } from './route.js';
import { Session } from './session.js';
import './source-panel.js';
import { sourcesOf } from './sources.js';
import { transport } from './transport.js';
import { applyViewport, viewport, viewportControls } from './viewport.js';
import { icon, segmented } from './widgets.js';

type Tab = 'Source' | 'Controls' | 'Log';
let lastTab: Tab = 'Source';

/** One story: its stage, the player's controls, and the inspector beside them. */
@customElement('story-page')
export class StoryPage extends LightElement {
  @property({ attribute: false }) route!: Route;
  @state() private tab = lastTab;
  @state() private inspecting = true;
  /** Puts a fresh copy of the story on the stage, once that has loaded. */
  @state() private mount?: () => CopilotChat[];

  #drawing = false;
  // A seek makes thousands of changes in one task; the gallery draws once a frame.
  readonly #session = new Session(() => {
    if (this.#drawing) return;
    this.#drawing = true;
    requestAnimationFrame(() => {
      this.#drawing = false;
      this.requestUpdate();
    });
  });

  /** Whether the viewer brings the agent or the recording. */
  get #isOwn(): boolean {
    return !this.route.story.acts && !this.route.story.app;
  }

  override connectedCallback(): void {
    super.connectedCallback();
    // An app needs the room, and the viewer's own stream has no source to show.
    this.inspecting = !this.route.story.app;
    if (this.#isOwn) this.tab = 'Log';
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.#session.close();
  }

  protected override render(): TemplateResult {
    const { title, about, app } = this.route.story;
    const command = app && 'command' in app && app.command;
    return html`
      <header class="story-header">
        <div>
          <h1 tabindex="-1">${title}</h1>
          <p>${about}</p>
        </div>
        ${command ? nothing : this.#tools()}
      </header>
      ${
        command
          ? html`<div class="example">
              <p>In a clone of the repository, start it with <code>${command}</code></p>
              ${this.#source()}
            </div>`
          : html`<div class="workbench">
              ${this.#stage()} ${this.inspecting ? this.#inspector() : nothing}
            </div>`
      }
    `;
  }

  protected override updated(): void {
    applyViewport(this.querySelector('iframe'));
  }

  #tools(): TemplateResult {
    return html`<div class="tools">
      ${viewportControls(() => this.requestUpdate())}
      <button
        class="text-button"
        aria-pressed=${this.inspecting}
        @click=${() => (this.inspecting = !this.inspecting)}
      >
        ${icon(mdiDockRight)} Inspect
      </button>
    </div>`;
  }

  #stage(): TemplateResult {
    const { story } = this.route;
    const { player, chat } = this.#session;
    const page = story.app && 'page' in story.app ? story.app.page : undefined;
    const asking = this.#isOwn && !chat;
    const shown = chat && (player?.state !== 'loading' || player.failure);
    const onHold = (at?: number): void =>
      history.replaceState(null, '', linkTo(story, this.#isOwn ? undefined : at));
    return html`
      <div class="theatre">
        <div class="stage" style="max-width: ${viewport.width}">
          <iframe
            title="${story.title}, live"
            src=${page ?? 'demo/gallery/stage.html'}
            allow="clipboard-write"
            ?inert=${!shown}
            @load=${this.#onLoad}
          ></iframe>
          ${this.#isOwn && this.mount ? html`<div class="ask" ?hidden=${!asking}>${this.#form(this.mount)}</div>` : nothing}
        </div>
        ${player ? transport(player, onHold) : story.acts ? html`<div class="transport"></div>` : nothing}
        ${this.#isOwn && chat ? this.#ownActions() : nothing}
        ${page ? html`<div class="actions"><a class="text-button" href=${page} target="_blank">${icon(mdiOpenInNew)} Open on its own</a></div>` : nothing}
      </div>
    `;
  }

  async #onLoad(event: Event): Promise<void> {
    const frame = event.target as HTMLIFrameElement;
    const { story, at } = this.route;
    applyViewport(frame);
    if (story.app) return this.#session.watch(frame.contentDocument!.querySelector('copilot-chat')!);
    this.mount = await (frame.contentWindow as StageWindow).loadStory(story.id);
    if (story.acts && this.isConnected) this.#session.play(this.mount, story.acts, at);
  }

  #form(mount: () => CopilotChat[]): TemplateResult {
    if (this.route.story.id === 'your-recording') {
      return html`<recording-form
        .onRead=${(runs: Reply[]) => this.#session.replay(mount, runs)}
      ></recording-form>`;
    }
    return agentForm((connect) => {
      const [chat] = mount() as [CopilotChat];
      this.#session.watch(chat);
      connect(chat);
    });
  }

  #ownActions(): TemplateResult {
    const session = this.#session;
    const replayable = !session.player && session.log.some(({ kind }) => kind === 'wire');
    const leave = (): void => {
      session.chat?.remove();
      session.close();
    };
    return html`<div class="actions">
      ${
        replayable
          ? html`<button class="text-button" @click=${() => session.replay(this.mount!, session.received)}>
              Step through what was received
            </button>`
          : nothing
      }
      <button class="text-button" @click=${leave}>
        ${this.route.story.id === 'your-agent' ? 'Change agent' : 'Change recording'}
      </button>
    </div>`;
  }

  #inspector(): TemplateResult {
    const session = this.#session;
    const names: Tab[] = this.#isOwn ? ['Controls', 'Log'] : ['Source', 'Controls', 'Log'];
    const problems = session.log.filter(({ kind }) => FILTERS.Problems.includes(kind)).length;
    const panels = {
      Source: () => this.#source(),
      Controls: () => controlsPanel(session.chat, (name, value) => session.setAttribute(name, value)),
      Log: () => html`<log-panel .entries=${session.log}></log-panel>`,
    };
    const tabs = names.map((value) => ({ value, label: value }));
    return html`
      <section class="inspector" aria-label="Inspector">
        <div class="tabs">
          ${segmented('Panel', tabs, this.tab, (tab) => (this.tab = lastTab = tab))}
          ${problems > 0 ? html`<button class="badge" @click=${this.#showProblems}>${problems} ${problems === 1 ? 'problem' : 'problems'}</button>` : nothing}
        </div>
        ${panels[this.tab]()}
      </section>
    `;
  }

  async #showProblems(): Promise<void> {
    this.tab = 'Log';
    await this.updateComplete;
    this.querySelector('log-panel')!.kinds = FILTERS.Problems;
  }

  #source(): TemplateResult {
    const { story } = this.route;
    return html`<source-panel .sources=${guard([story], () => sourcesOf(story))}></source-panel>`;
  }
}
