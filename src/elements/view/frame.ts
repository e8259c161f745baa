import { html, nothing, type TemplateResult } from 'lit';
import type { ThreadList } from '../lazy/thread-list.js';
import type { ChatView } from './chat-view.js';
import { iconButton, icons } from './controls.js';
import { isComposing } from './keys.js';
import { avoidKeyboard } from './viewport.js';

/** What is around the conversation: the panel in its layout, the header, the thread list and the launcher. */
export class Frame {
  #listing = false;
  #threadList?: ThreadList;
  #stopAvoiding?: () => void;

  constructor(private readonly view: ChatView) {}

  get floating(): boolean {
    const { layout } = this.view.chat;
    return layout === 'popup' || layout === 'sidebar';
  }

  get closed(): boolean {
    return this.floating && !this.view.chat.open;
  }

  /** The selector of the control that stands for the whole chat. */
  get focusTarget(): string {
    return this.closed ? '.launcher' : this.#listing ? '.list-toggle' : '.input';
  }

  render(content: TemplateResult): TemplateResult {
    const { chat, labels, composer } = this.view;
    const { floating, closed } = this;
    const listing = (this.#listing &&= chat.threadList);
    const hasBar = floating || chat.threadList;
    return html`
      <div
        class="panel ${floating ? `floating ${chat.layout}` : ''}"
        part="panel"
        role=${floating ? 'dialog' : 'group'}
        aria-label=${labels.title}
        ?hidden=${closed}
        @keydown=${this.#onKey}
        @dragover=${composer.onDrag}
        @drop=${composer.onDrag}
      >
        <div class=${hasBar ? 'bar' : ''} part="header">
          ${
            chat.threadList
              ? iconButton(icons.menu, labels.threads, () => this.#list(!listing), {
                  class: 'list-toggle',
                  expanded: listing,
                })
              : nothing
          }
          <slot name="header">${hasBar ? labels.title : nothing}</slot>
          ${chat.threadList ? iconButton(icons.plus, labels.newThread, () => this.#newThread()) : nothing}
          ${floating ? iconButton(icons.close, labels.closeChat, () => this.#toggle(false)) : nothing}
        </div>
        <div class="body">
          ${listing ? this.#renderList() : nothing}
          <div class="main" .inert=${listing}>${content}</div>
        </div>
      </div>
      ${
        closed
          ? iconButton(icons.chat, labels.openChat, () => this.#toggle(true), {
              class: 'launcher primary',
              part: 'launcher',
              expanded: false,
            })
          : nothing
      }
    `;
  }

  /** Listens to the window only while an open panel is fixed to it. */
  sync(): void {
    const { view } = this;
    if (view.chat.isConnected && this.floating && !this.closed) {
      this.#stopAvoiding ??= avoidKeyboard(view.find('.panel')!);
    } else {
      this.#stopAvoiding?.();
      this.#stopAvoiding = undefined;
    }
  }

  threadsChanged(): void {
    if (this.#listing) void this.#threadList?.refresh();
  }

  readonly #onKey = (event: KeyboardEvent): void => {
    if (event.key !== 'Escape' || event.defaultPrevented || isComposing(event)) return;
    if (!this.#listing && !this.floating) return;
    event.preventDefault();
    if (!this.#listing) return this.#toggle(false);
    this.#list(false);
    this.view.find('.list-toggle')!.focus();
  };

  #renderList(): unknown {
    const { view } = this;
    const part = view.parts.get('threads', view.update);
    this.#threadList ??= part && new part.ThreadList(view, () => this.#leaveList());
    return this.#threadList?.render();
  }

  #list(listing: boolean): void {
    this.#listing = listing;
    this.#threadList = undefined;
    this.view.update();
  }

  #leaveList(): void {
    this.#list(false);
    this.view.returnFocus();
  }

  #newThread(): void {
    this.view.conversation.newThread();
    this.#leaveList();
  }

  #toggle(open: boolean): void {
    this.view.chat.open = open;
    this.#list(false);
    this.view.chat.focus();
  }
}
