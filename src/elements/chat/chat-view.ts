import { html, nothing, type ReactiveController, type ReactiveElement, type TemplateResult } from 'lit';
import { createRef, ref } from 'lit/directives/ref.js';
import type { Conversation } from '../../headless/conversation.js';
import { isRightToLeft } from '../../locales/translations.js';
import type { DraftFiles } from '../attachments/draft-files.js';
import { LoadNotice } from '../notices/load-notice.js';
import { isFloating, type Layout } from '../options.js';
import type { Panel } from '../panel/panel.js';
import type { Settings } from '../settings.js';
import { ignoreStrayClicks } from '../shared/double-click.js';
import { FeatureLoader } from '../shared/feature-loader.js';
import { containTyping, isTouchScreen } from '../shared/keys.js';
import { Announcer } from './announcer.js';
import type { ChatCommands } from './commands.js';
import { type ConversationHost, ConversationView } from './conversation-view.js';
import { setCustomStates } from './custom-states.js';
import { FocusKeeper } from './focus-keeper.js';

const importPanel = () => import('../panel/panel.js');

/** What the view reads from the chat element. */
type Host = ReactiveElement &
  ConversationHost & { readonly layout?: Layout; readonly threadList: boolean; open: boolean };

/**
 * The root of a chat's shadow DOM. It follows the element's life cycle, listens to its conversation, and puts
 * the panel around the conversation's view. No part of the view refers back to it.
 */
export class ChatView implements ReactiveController {
  readonly #host: Host;
  readonly #settings: () => Settings;
  readonly #requestUpdate = (): void => this.#host.requestUpdate();
  readonly #announcer = new Announcer();
  readonly #loadNotice: LoadNotice;
  readonly #features: FeatureLoader;
  readonly #main: ConversationView;
  readonly #panelElement = createRef<HTMLElement>();
  #panel?: Panel;
  #focusKeeper?: FocusKeeper;
  #internals?: ElementInternals;
  #watched?: Conversation;
  #subscriptions: (() => void)[] = [];
  #isConnected = false;
  #shouldFlush = false;

  constructor(host: Host, settings: () => Settings) {
    this.#host = host;
    this.#settings = settings;
    this.#loadNotice = new LoadNotice({
      onError: (error) => host.conversation.report('network', settings().labels.loadFailed, error),
      requestUpdate: this.#requestUpdate,
    });
    this.#features = new FeatureLoader(host, () => this.#loadNotice.show());
    this.#main = new ConversationView({
      host,
      settings,
      features: this.#features,
      renderLoadNotice: () => this.#loadNotice.render(settings().labels),
      requestUpdate: this.#requestUpdate,
      announce: (text) => this.#announcer.announce(text),
      onPaint: () => this.#focusKeeper?.scheduleCheck(),
    });
    host.addController(this);
  }

  get commands(): ChatCommands {
    return this.#main.commands;
  }

  get files(): DraftFiles {
    return this.#main.files;
  }

  /** Draws the turns that have changed with the element's next update, instead of with the next paint. */
  flushOnUpdate(): void {
    this.#shouldFlush = true;
    this.#requestUpdate();
  }

  /** Resolves when every turn is drawn, with the optional features that it needs. */
  async drawn(): Promise<void> {
    do {
      this.#main.flush();
      if (this.#main.pendingDraw) await this.#main.pendingDraw;
      await this.#features.settled();
      this.#main.flush();
    } while (this.#main.pendingDraw);
  }

  focus(options?: FocusOptions): void {
    const focus = (): void => {
      if (this.#panel?.hidesComposer) this.#panel.focus(options);
      else this.#main.composer.focus(options);
    };
    const isPanelLoading = isFloating(this.#host.layout) && !this.#panel;
    if (isPanelLoading) void this.#host.updateComplete.then(focus);
    else focus();
  }

  hostConnected(): void {
    this.#loadNotice.connect();
    this.#requestUpdate();
  }

  hostDisconnected(): void {
    this.#isConnected = false;
    this.#loadNotice.disconnect();
    this.#main.disconnect();
    this.#panel?.updated(undefined);
    // A chat that is only being moved is back before the next task, and keeps its cards.
    setTimeout(() => {
      if (!this.#host.isConnected) this.#watch(undefined);
    });
  }

  hostUpdated(): void {
    const host = this.#host;
    if (!host.isConnected) return;
    if (!this.#focusKeeper) this.#listenToRoot();
    if (!this.#isConnected) this.#main.connect();
    this.#isConnected = true;
    this.#watch(host.conversation);
    this.#main.updated();
    if (this.#shouldFlush) {
      this.#shouldFlush = false;
      this.#main.flush();
    }
    this.#panel?.updated(this.#panelElement.value);
    this.#focusKeeper?.scheduleCheck();
    this.#internals ??= host.attachInternals();
    setCustomStates(this.#internals.states, host.conversation.status, isFloating(host.layout));
  }

  render(): TemplateResult {
    const { layout, open, threadList } = this.#host;
    const { labels } = this.#settings();
    const floating = isFloating(layout);
    const panel = floating || threadList ? this.#loadPanel() : undefined;
    const isMirrored = isRightToLeft(labels.locale) && !this.#host.dir;
    // Without the panel's code there is no launcher, so the notice stands in its place.
    const corner =
      floating && !panel ? html`<div class="corner">${this.#loadNotice.render(labels)}</div>` : nothing;
    return html`
      ${this.#announcer.render()}
      <div
        class="panel ${floating ? `floating ${layout}` : ''}"
        part="panel"
        role=${floating ? 'dialog' : 'group'}
        aria-label=${labels.title}
        tabindex=${floating ? '-1' : nothing}
        lang=${labels.locale ?? nothing}
        dir=${isMirrored ? 'rtl' : nothing}
        ?hidden=${floating && !(panel && open)}
        @keydown=${panel?.onKeydown}
        @dragover=${this.#main.files.onDrag}
        @drop=${this.#main.files.onDrag}
        ${ref(this.#panelElement)}
      >
        ${panel?.renderHeader(labels) ?? this.#renderPlainHeader()}
        <div class="body">
          ${panel?.renderList(labels)}
          <div class="main" ?inert=${!!panel?.isListOpen}>${this.#main.render()}</div>
        </div>
      </div>
      ${panel?.renderLauncher(labels)} ${corner}
    `;
  }

  /** While the thread list's bar loads, an invisible one holds its place, so that the transcript does not move. */
  #renderPlainHeader(): TemplateResult {
    const classes = this.#host.threadList ? 'bar pending' : '';
    return html`<div class=${classes} part="header"><slot name="header"></slot></div>`;
  }

  /** Returns `undefined` until the panel's code has loaded. */
  #loadPanel(): Panel | undefined {
    const feature = this.#features.get(importPanel, this.#requestUpdate);
    if (!feature) return undefined;
    this.#panel ??= new feature.Panel({
      chat: this.#host,
      conversation: () => this.#host.conversation,
      features: this.#features,
      requestUpdate: this.#requestUpdate,
      restoreFocus: () => this.#restoreFocus(),
    });
    return this.#panel;
  }

  #listenToRoot(): void {
    const root = this.#host.renderRoot;
    containTyping(root);
    ignoreStrayClicks(root);
    this.#focusKeeper = new FocusKeeper(root, () => this.#restoreFocus());
  }

  /** On a touch screen the focus goes to the transcript, because the composer would raise the keyboard. */
  #restoreFocus(): void {
    const options = { preventScroll: true };
    const wouldRaiseKeyboard = !this.#panel?.hidesComposer && isTouchScreen();
    if (wouldRaiseKeyboard) void this.#host.updateComplete.then(() => this.#main.focusTranscript(options));
    else this.#host.focus(options);
  }

  #watch(conversation: Conversation | undefined): void {
    if (conversation === this.#watched) return;
    for (const unsubscribe of this.#subscriptions.splice(0)) unsubscribe();
    this.#watched = conversation;
    this.#main.showTurnsOf(conversation);
    if (!conversation) return;
    this.#threadOpened(conversation);
    this.#subscriptions = [
      conversation.on('change', this.#requestUpdate),
      conversation.on('turns', this.#requestUpdate),
      conversation.on('registry', () => this.flushOnUpdate()),
      conversation.on('threads', () => this.#panel?.threadsChanged()),
      conversation.on('user', () => this.#panel?.userChanged()),
      conversation.on('error', (problem) =>
        this.#main.notices.addProblem(problem, conversation.failure, this.#settings().labels),
      ),
      conversation.on('thread', () => {
        this.#threadOpened(conversation);
        this.#requestUpdate();
      }),
      conversation.on('status', (status) => {
        this.#announcer.statusChanged(status, !!conversation.failure, this.#settings().labels);
        this.flushOnUpdate();
      }),
    ];
  }

  #threadOpened(conversation: Conversation): void {
    this.#main.threadOpened();
    this.#announcer.reset(conversation.status);
    this.#shouldFlush = true;
  }
}
