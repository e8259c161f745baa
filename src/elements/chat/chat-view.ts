import { html, nothing, type ReactiveController, type TemplateResult } from 'lit';
import type { Conversation } from '../../headless/conversation.js';
import type { ChatStatus, MessageContent } from '../../core/props.js';
import { textOf } from '../../core/thread/entries.js';
import type { CopilotChat } from './chat.js';
import { fire } from '../events.js';
import type { ChatLabels } from '../labels.js';
import type { Frame } from '../panel/panel.js';
import { Transcript } from '../transcript/transcript.js';
import { Composer } from '../composer/composer.js';
import { create, iconButton, icons } from '../shared/controls.js';
import { FocusKeeper } from './focus-keeper.js';
import { containTyping } from '../shared/keys.js';
import { LazyParts } from '../shared/lazy-feature.js';
import { Notices } from '../notices/notices.js';
import { Painter } from '../shared/painter.js';
import { Scroller } from '../transcript/scroller.js';
import { readSettings, type Settings } from '../shared/settings.js';

/**
 * Everything in a chat's shadow root, and what its pieces know of each other. Lit draws what is around the
 * messages, at a cost that does not depend on them. The transcript draws its own rows.
 */
export class ChatView implements ReactiveController {
  readonly update = (): void => this.chat.requestUpdate();
  readonly painter = new Painter(() => this.#focusKeeper.check());
  readonly scroller = new Scroller(this.update);
  readonly parts = new LazyParts(this);
  readonly notices = new Notices(this);
  readonly composer = new Composer(this);
  settings!: Settings;

  readonly #focusKeeper: FocusKeeper;
  readonly #found = new Map<string, HTMLElement | null | undefined>();
  #states?: Set<string>;
  #frame?: Frame;
  #transcript?: Transcript;
  #watched?: Conversation;
  #unwatch: (() => void)[] = [];
  #status: ChatStatus = 'idle';
  #hurried = false;
  #attached = false;

  constructor(readonly chat: CopilotChat) {
    this.#focusKeeper = new FocusKeeper(chat, () => this.returnFocus());
    chat.addController(this);
  }

  get conversation(): Conversation {
    return this.chat.conversation;
  }

  get labels(): ChatLabels {
    return this.settings.labels;
  }

  get floating(): boolean {
    return this.chat.layout === 'popup' || this.chat.layout === 'sidebar';
  }

  /** One of the fixed elements around the rows. It is remembered, as a search would go through every row. */
  find(selector: string): HTMLElement | null | undefined {
    const known = this.#found.get(selector);
    const element = known?.isConnected ? known : this.chat.shadowRoot?.querySelector<HTMLElement>(selector);
    this.#found.set(selector, element);
    return element;
  }

  /** Draws the transcript with the next update, rather than with the next paint. */
  hurry(): void {
    this.#hurried = true;
    this.update();
  }

  /** Gives the page its say on a message, and if it may go, makes ready for the reply. */
  maySend(content: MessageContent): boolean {
    if (!fire(this.chat, 'copilot-submit', { text: textOf(content), content })) return false;
    this.notices.clear();
    this.scroller.follow();
    return true;
  }

  focus(options?: FocusOptions): void {
    const focus = (): void => this.find(this.#frame?.focusTarget ?? '.input')?.focus(options);
    if (this.floating && !this.#frame) void this.chat.updateComplete.then(focus);
    else focus();
  }

  /** Gives the focus a home when its control has gone. On a touch screen the composer would raise the keyboard. */
  returnFocus(): void {
    const options = { preventScroll: true };
    if (this.#frame?.focusTarget || !matchMedia('(pointer: coarse)').matches) this.chat.focus(options);
    else void this.chat.updateComplete.then(() => this.find('.scroller')!.focus(options));
  }

  /** Has a screen reader say something once. */
  announce(text: string): void {
    const region = this.find('.announcer');
    if (region?.children[2]) region.firstElementChild!.remove();
    if (region) create('div', '', region).textContent = text;
  }

  hostConnected(): void {
    this.update();
  }

  /** A chat that is only being moved is back within the task, and keeps its cards. */
  hostDisconnected(): void {
    this.#attached = false;
    this.scroller.disconnect();
    this.#frame?.sync();
    setTimeout(() => this.chat.isConnected || this.#watch(undefined));
  }

  hostUpdated(): void {
    const { chat, conversation } = this;
    if (!chat.isConnected) return;
    this.#transcript ??= this.#start();
    if (!this.#attached) this.scroller.connect(this.find('.scroller')!);
    this.#attached = true;
    this.#watch(conversation);
    this.#transcript.configure(this.settings);
    if (this.#hurried) this.painter.flush();
    this.#hurried = false;
    this.composer.sync();
    this.#frame?.sync();
    this.#focusKeeper.check();

    const { status } = conversation;
    for (const state of ['connecting', 'running', 'waiting', 'floating']) {
      const on = state === 'floating' ? this.floating : state === status;
      this.#states?.[on ? 'add' : 'delete'](state);
    }
  }

  render(): TemplateResult {
    const { chat, floating } = this;
    this.settings = readSettings(chat, this.settings);
    const part = floating || chat.threadList ? this.parts.get('frame', this.update) : undefined;
    const frame = part && (this.#frame ??= new part.Frame(this));
    return html`
      <div class="announcer" aria-live="polite"></div>
      <div
        class="panel ${floating ? `floating ${chat.layout}` : ''}"
        part="panel"
        role=${floating ? 'dialog' : 'group'}
        aria-label=${this.labels.title}
        ?hidden=${floating && !(frame && chat.open)}
        @keydown=${frame?.onKey}
        @dragover=${this.composer.onDrag}
        @drop=${this.composer.onDrag}
      >
        ${frame?.renderHeader() ?? html`<div part="header"><slot name="header"></slot></div>`}
        <div class="body">
          ${frame?.renderList()}
          <div class="main" ?inert=${!!frame?.listing}>${this.#renderConversation()}</div>
        </div>
      </div>
      ${frame?.renderLauncher()}
    `;
  }

  #renderConversation(): TemplateResult {
    const { labels, conversation, scroller } = this;
    const { status, entries, failure } = conversation;
    const empty =
      status === 'idle' &&
      !failure &&
      entries.every(({ envelope }) => /system|developer/.test(envelope.role));
    return html`
      <div
        class="scroller"
        part="transcript"
        role="log"
        aria-live="off"
        aria-label=${labels.transcript}
        tabindex="0"
      >
        <div class="column">
          <div class="empty" part="empty" ?hidden=${!empty}>
            <slot name="empty"><p>${labels.empty}</p></slot>
          </div>
          <div class="rows"></div>
          ${this.notices.renderAfterMessages()}
        </div>
      </div>
      <div class="dock">
        ${scroller.away ? iconButton(icons.down, labels.scrollToEnd, () => scroller.follow(), { class: 'jump' }) : nothing}
        ${this.notices.renderAtComposer()} ${this.composer.render()}
        <slot name="footer"></slot>
      </div>
    `;
  }

  #start(): Transcript {
    const root = this.chat.renderRoot;
    for (const type of ['keydown', 'keypress', 'keyup'])
      root.addEventListener(type, containTyping as EventListener);
    this.#focusKeeper.listen(root);
    this.#states = this.chat.attachInternals().states;
    return new Transcript(this, this.find('.rows')!);
  }

  #watch(conversation: Conversation | undefined): void {
    if (conversation === this.#watched) return;
    const transcript = this.#transcript!;
    const changed = (): void => {
      this.painter.schedule(transcript);
      this.update();
    };
    for (const undo of this.#unwatch.splice(0)) undo();
    this.#watched = conversation;
    if (!conversation) return transcript.clear();
    this.#startOver();
    this.#unwatch = [
      conversation.on('change', changed),
      conversation.on('messages', this.update),
      conversation.on('thread', () => {
        this.#startOver();
        this.update();
      }),
      conversation.on('threads', () => this.#frame?.threadsChanged()),
      conversation.on('status', (status) => this.#statusChanged(status)),
      conversation.on('error', (problem) => this.notices.add(problem)),
      conversation.on('registry', () => {
        transcript.redrawCards();
        this.hurry();
      }),
    ];
  }

  #startOver(): void {
    this.#transcript!.reset();
    this.notices.clear();
    this.scroller.follow();
    this.#status = this.conversation.status;
    this.#hurried = true;
  }

  /** Only a run that this page saw is spoken of, so restored history is silent. A failure has its own alert. */
  #statusChanged(status: ChatStatus): void {
    const { labels } = this;
    if (status === 'running') this.announce(labels.replyStarted);
    else if (this.#status === 'running' && status !== 'connecting' && !this.conversation.failure)
      this.announce(status === 'waiting' ? labels.approvalNeeded : labels.replyFinished);
    this.#status = status;
    this.hurry();
  }
}
