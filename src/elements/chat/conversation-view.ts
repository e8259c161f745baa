import { html, nothing, type TemplateResult } from 'lit';
import { createRef, ref } from 'lit/directives/ref.js';
import type { Conversation } from '../../headless/conversation.js';
import { DraftFiles } from '../attachments/draft-files.js';
import { CardHosts } from '../cards/card-hosts.js';
import { Composer } from '../composer/composer.js';
import { renderSuggestions } from '../composer/suggestions.js';
import { Notices, notSavingNotice } from '../notices/notices.js';
import { secondsToWait } from '../notices/retry-wait.js';
import { renderRunStatus } from '../notices/run-status.js';
import type { Settings } from '../settings.js';
import { iconButton } from '../shared/buttons.js';
import type { FeatureLoader } from '../shared/feature-loader.js';
import { icons } from '../shared/icons.js';
import type { TurnCommands } from '../transcript/actions.js';
import { renderQueued } from '../transcript/queued.js';
import { Scroller } from '../transcript/scroller.js';
import { Transcript } from '../transcript/transcript.js';
import { ChatCommands } from './commands.js';

const importSteps = () => import('../groups/steps.js');

/** What the conversation's view reads from the chat element. */
export interface ConversationHost extends HTMLElement {
  readonly conversation: Conversation;
  readonly allowAttachments?: string | boolean;
  readonly showSteps: boolean;
}

export interface ConversationViewOptions {
  host: ConversationHost;
  settings(): Settings;
  features: FeatureLoader;
  renderLoadNotice(): unknown;
  requestUpdate(): void;
  announce(text: string): void;
  onPaint(): void;
}

/**
 * Puts the transcript, the notices and the composer together, and gives each what it needs.
 * Lit draws what surrounds the turns, at a cost that does not depend on them. `Transcript` draws the turns.
 */
export class ConversationView {
  readonly commands: ChatCommands;
  readonly notices: Notices;
  readonly files: DraftFiles;
  readonly composer: Composer;
  readonly #options: ConversationViewOptions;
  readonly #scroller: Scroller;
  readonly #scrollArea = createRef<HTMLElement>();
  readonly #rows = createRef<HTMLElement>();
  #hosts?: CardHosts;
  #transcript?: Transcript;
  #countdownTimer?: ReturnType<typeof setTimeout>;

  constructor(options: ConversationViewOptions) {
    const { host, settings, features, requestUpdate } = options;
    const conversation = (): Conversation => host.conversation;
    const clearNotices = (): void => this.notices.clear();
    this.#options = options;
    this.#scroller = new Scroller(requestUpdate);
    this.notices = new Notices(requestUpdate);
    this.commands = new ChatCommands({
      target: host,
      conversation,
      clearNotices: () => this.notices.clearOnSubmit(),
      scrollToEnd: () => this.#scroller.follow(),
    });
    this.files = new DraftFiles({
      conversation,
      settings,
      features,
      requestUpdate,
      allowed: () => host.allowAttachments,
      onAttach: clearNotices,
    });
    this.composer = new Composer({
      chat: host,
      conversation,
      features,
      requestUpdate,
      files: this.files,
      confirmSubmit: (content) => this.commands.confirmSubmit(content, { hasUploads: this.files.hasUploads }),
    });
  }

  /** Call this after the first render in a page, and again after the chat was moved. */
  connect(): void {
    this.#scroller.connect(this.#scrollArea.value!);
  }

  disconnect(): void {
    this.#scroller.disconnect();
    clearTimeout(this.#countdownTimer);
  }

  /** Draws the turns of a conversation from now on. With `undefined`, it removes the turns and their cards. */
  showTurnsOf(conversation: Conversation | undefined): void {
    const { host, settings, features, onPaint } = this.#options;
    this.#transcript?.destroy();
    this.#transcript = undefined;
    if (!conversation) return;
    this.#hosts ??= new CardHosts(host);
    this.#transcript = new Transcript({
      conversation,
      features,
      onPaint,
      hosts: this.#hosts,
      container: this.#rows.value!,
      scrollArea: this.#scrollArea.value!,
      scroller: this.#scroller,
      settings: settings(),
      commands: this.#turnCommands(),
    });
  }

  /** Drops the notices and the scroll position of the previous thread. */
  threadOpened(): void {
    this.notices.clear();
    this.#scroller.follow();
  }

  /** Call this after each render. */
  updated(): void {
    const { host, settings, requestUpdate } = this.#options;
    this.composer.updated();
    this.#transcript?.configure(settings());
    clearTimeout(this.#countdownTimer);
    if (secondsToWait(host.conversation.failure)) this.#countdownTimer = setTimeout(requestUpdate, 1000);
  }

  /** Draws the turns that have changed now, instead of with the next paint. */
  flush(): void {
    this.#transcript?.flush();
  }

  /** Resolves when every turn has been drawn. It is `undefined` if no turn is waiting. */
  get pendingDraw(): Promise<void> | undefined {
    return this.#transcript?.pendingDraw;
  }

  focusTranscript(options?: FocusOptions): void {
    this.#scrollArea.value?.focus(options);
  }

  render(): TemplateResult {
    return html`${this.#renderLog()}${this.#renderDock()}`;
  }

  #renderSteps(): unknown {
    const { host, settings, features, requestUpdate } = this.#options;
    const { steps, status } = host.conversation;
    if (!host.showSteps || status !== 'running' || !steps.length) return nothing;
    return features.get(importSteps, requestUpdate)?.renderSteps(steps, settings().labels);
  }

  #renderLog(): TemplateResult {
    const { conversation } = this.#options.host;
    const { labels } = this.#options.settings();
    const hasMessages = conversation.turnPlaces.length > 0 || conversation.queued.length > 0;
    // A new thread looks empty while its store opens, or the composer would jump to the middle afterwards.
    const isOpeningNew =
      conversation.status === 'connecting' && conversation.expectedHistory === 'none' && !hasMessages;
    const isEmpty = isOpeningNew || (conversation.status === 'idle' && !conversation.failure && !hasMessages);
    const runCommands = {
      retry: () => this.commands.retry(),
      resume: () => this.commands.resume(),
      stop: () => conversation.stop(),
    };
    return html`<div
      class="scroller"
      part="transcript"
      role="log"
      aria-live="off"
      aria-label=${labels.transcript}
      tabindex="0"
      ?data-empty=${isEmpty}
      ${ref(this.#scrollArea)}
    >
      <div class="column">
        <div class="empty" part="empty" ?hidden=${!isEmpty}>
          <slot name="empty"><p>${labels.empty}</p></slot>
        </div>
        <div class="rows" ${ref(this.#rows)}></div>
        ${this.#renderSteps()} ${isOpeningNew ? nothing : renderRunStatus(conversation, labels, runCommands)}
        ${conversation.queued.map((message) => renderQueued(message, labels, this.files.renderWaiting(message)))}
      </div>
    </div>`;
  }

  /** What stays in view below the transcript. */
  #renderDock(): TemplateResult {
    const { conversation } = this.#options.host;
    const { labels } = this.#options.settings();
    const scroller = this.#scroller;
    const jump = iconButton(icons.down, labels.scrollToEnd, () => scroller.follow(), { class: 'jump' });
    const send = (message: string): Promise<void> => this.commands.send(message);
    // The composer's place depends on whether there is a thread to reopen, so it shows once that is known.
    const isUnplaced = conversation.status === 'connecting' && conversation.expectedHistory === 'undecided';
    return html`<div class="dock" ?data-unplaced=${isUnplaced} part="composer-area">
      ${scroller.hasMoreBelow ? jump : nothing}
      ${conversation.saving ? nothing : notSavingNotice(conversation, labels)} ${this.notices.render(labels)}
      ${this.#options.renderLoadNotice()} ${renderSuggestions(conversation.suggestions, send)}
      ${this.composer.render(labels)}
      <slot name="footer"></slot>
    </div>`;
  }

  #turnCommands(): TurnCommands {
    const { host, settings, announce } = this.#options;
    return {
      edit: (turn, content) => this.commands.edit(turn.id, content) !== undefined,
      regenerate: (turn) => void this.commands.regenerate(turn.id),
      rate: (turn, value) => {
        this.commands.giveFeedback(turn, value);
        this.flush();
      },
      selectBranch: ({ id }, index) =>
        this.#transcript?.changeBranch(id, () => host.conversation.selectBranch(id, index)),
      deleteBranch: ({ id }) => this.#transcript?.changeBranch(id, () => host.conversation.deleteBranch(id)),
      announce,
      onCopyRefused: () => this.notices.add(settings().labels.copyFailed),
    };
  }
}
