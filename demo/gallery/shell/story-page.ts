import { mdiDockRight, mdiOpenInNew, mdiTrayArrowDown } from '@mdi/js';
import type { CopilotChat } from 'copilot-chat-element';
import { html, nothing, type TemplateResult } from 'lit';
import { customElement, property, state } from 'lit/decorators.js';
import { guard } from 'lit/directives/guard.js';
import type { PreviewWindow } from '../preview.js';
import type { Story } from '../story.js';
import { agentForm } from './agent-form.js';
import { LightElement } from './light-element.js';
import { playbackControls } from './playback-controls.js';
import { PreviewController } from './preview-controller.js';
import './recording-form.js';
import { linkTo } from './route.js';
import './source-panel.js';
import { sourcesOf } from './sources.js';
import './story-inspector.js';
import { applyViewport, viewport, viewportControls } from './viewport.js';
import { icon } from './widgets.js';

type Content = TemplateResult | typeof nothing;

/** One story: its preview, the player's controls, and the inspector beside them. */
@customElement('story-page')
export class StoryPage extends LightElement {
  @property({ attribute: false }) story!: Story;
  /** The moment at which the story opens, paused. */
  @property({ attribute: false }) at?: number;
  @state() private inspecting = true;
  @state() private previewWindow?: PreviewWindow;
  @state() private loadFailure?: Error;

  readonly #preview = new PreviewController(() => this.#updateOnNextFrame());
  #updateScheduled = false;
  /** Takes the focus after the next update, which hides the button that had it. */
  #nextFocus?: HTMLElement | null;

  override connectedCallback(): void {
    super.connectedCallback();
    // An app needs the whole width.
    this.inspecting = !('page' in this.story);
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.#preview.close();
  }

  protected override render(): TemplateResult {
    const { story } = this;
    return html`
      <header class="story-header">
        <div>
          <h1 tabindex="-1">${story.title}</h1>
          <p>${story.about}</p>
        </div>
        ${'command' in story ? nothing : this.#tools()}
      </header>
      ${'command' in story ? this.#example(story.command) : this.#workbench()}
    `;
  }

  protected override updated(): void {
    applyViewport(this.querySelector('iframe'));
    this.#nextFocus?.focus();
    this.#nextFocus = undefined;
  }

  /** A seek makes thousands of changes in one task, so the page is drawn at most once a frame. */
  #updateOnNextFrame(): void {
    if (this.#updateScheduled) return;
    this.#updateScheduled = true;
    requestAnimationFrame(() => {
      this.#updateScheduled = false;
      this.requestUpdate();
    });
  }

  #tools(): TemplateResult {
    const toggleInspector = (): void => {
      this.inspecting = !this.inspecting;
    };
    return html`<div class="tools">
      ${viewportControls(() => this.requestUpdate())} ${this.#saveButton()}
      <button class="text-button" aria-pressed=${this.inspecting} @click=${toggleInspector}>
        ${icon(mdiDockRight)} Inspect
      </button>
    </div>`;
  }

  #example(command: string): TemplateResult {
    const { story } = this;
    return html`<div class="example">
      <p>In a clone of the repository, start it with <code>${command}</code></p>
      <source-panel .sources=${guard([story], () => sourcesOf(story))}></source-panel>
    </div>`;
  }

  #workbench(): TemplateResult {
    const { story } = this;
    const { player, chat } = this.#preview;
    const isVisible = 'page' in story || (chat && player?.state !== 'loading');
    const inspector = html`<story-inspector .story=${story} .preview=${this.#preview}></story-inspector>`;
    return html`<div class="workbench">
      <div class="preview-column" style=${viewport.width ? `--width: ${viewport.width}px` : nothing}>
        <div class="preview">
          <iframe
            title="${story.title}, live"
            src=${'page' in story ? story.page : 'demo/gallery/preview.html'}
            allow="clipboard-write"
            ?inert=${!isVisible}
            @load=${this.#onLoad}
          ></iframe>
          ${this.#form()}
        </div>
        ${this.#playback()} ${this.#actions()}
      </div>
      ${this.inspecting ? inspector : nothing}
    </div>`;
  }

  async #onLoad(event: Event): Promise<void> {
    const frame = event.target as HTMLIFrameElement;
    const { story } = this;
    applyViewport(frame);
    if ('page' in story) {
      // The React Native app has no element to watch.
      const chat = frame.contentDocument!.querySelector('copilot-chat');
      if (chat) this.#preview.watch(chat);
      return;
    }
    this.previewWindow = frame.contentWindow as PreviewWindow;
    if (!('acts' in story)) return;
    try {
      const mount = await this.previewWindow.loadStory(`${story.folder}/${story.id}`);
      if (this.isConnected) this.#preview.playStory(this.previewWindow, mount, story.acts, this.at);
    } catch (error) {
      this.loadFailure = error as Error;
    }
  }

  #playback(): Content {
    const { story, loadFailure } = this;
    const { player } = this.#preview;
    if (loadFailure) {
      return html`<div class="playback" data-state="failed">
        <p class="now"><span class="failure" role="alert">${loadFailure.message}</span></p>
      </div>`;
    }
    // The empty bar keeps the preview from changing size when the story has loaded.
    if (!player) return 'acts' in story ? html`<div class="playback"></div>` : nothing;
    return playbackControls(player, (at) => {
      if ('acts' in story) history.replaceState(null, '', linkTo(story, at));
    });
  }

  #form(): Content {
    const { story, previewWindow } = this;
    if (!('asksFor' in story) || !previewWindow) return nothing;
    const preview = this.#preview;
    const play = (recording: string | ArrayBuffer): void => preview.playRecording(previewWindow, recording);
    const start = (connect: (chat: CopilotChat) => void): void => {
      preview.connectToAgent(previewWindow, connect);
      this.#nextFocus = preview.chat;
    };
    const form =
      story.asksFor === 'agent' ? agentForm(start) : html`<recording-form .onRead=${play}></recording-form>`;
    return html`<div class="ask" ?hidden=${preview.chat !== undefined}>${form}</div>`;
  }

  #actions(): Content {
    const { story } = this;
    const preview = this.#preview;
    if ('page' in story) {
      return html`<div class="actions">
        <a class="text-button" href=${story.page} target="_blank">${icon(mdiOpenInNew)} Open on its own</a>
      </div>`;
    }
    if (!('asksFor' in story) || !preview.chat) return nothing;
    const returnToForm = (): void => {
      preview.close();
      this.#nextFocus = this.querySelector<HTMLElement>('.ask input');
    };
    return html`<div class="actions">
      ${story.asksFor === 'agent' ? this.#replayButton() : nothing}
      <button class="text-button" @click=${returnToForm}>Change ${story.asksFor}</button>
    </div>`;
  }

  #replayButton(): Content {
    const preview = this.#preview;
    if (preview.player) {
      return html`<button class="text-button" @click=${() => preview.returnToLiveChat()}>
        Back to the live chat
      </button>`;
    }
    if (!preview.log.some(({ kind }) => kind === 'request')) return nothing;
    const replay = (): void => preview.playRecording(this.previewWindow!, preview.recorder!.save());
    return html`<button class="text-button" @click=${replay}>Step through what was received</button>`;
  }

  #saveButton(): Content {
    const { story } = this;
    const isRecorded = 'acts' in story || ('asksFor' in story && story.asksFor === 'agent');
    if (!isRecorded) return nothing;
    const { recorder } = this.#preview;
    const save = (): void => download(`${story.id}.recording.json`, this.#preview.recorder!.save());
    return html`<button
      class="text-button save"
      aria-label="Save recording"
      ?disabled=${!recorder}
      @click=${save}
    >
      ${icon(mdiTrayArrowDown)} <span>Save recording</span>
    </button>`;
  }
}

function download(filename: string, json: string): void {
  const link = document.createElement('a');
  link.download = filename;
  link.href = URL.createObjectURL(new Blob([json], { type: 'application/json' }));
  link.click();
  URL.revokeObjectURL(link.href);
}
