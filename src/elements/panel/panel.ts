import { html, nothing, type TemplateResult } from 'lit';
import type { ChatView } from '../chat/chat-view.js';
import { iconButton, icons } from '../shared/controls.js';
import { isComposing } from '../shared/keys.js';
import { withPartLabels } from '../chat/part-labels.js';
import type { ThreadList } from '../threads/thread-list.js';
import { avoidKeyboard } from './viewport.js';

export { styles } from './styles.js';

const CHAT_ICON = 'M12 20a8.5 8 0 1 0-7.4-4.1L3.5 20l4.4-1a9 9 0 0 0 4.1 1';
const MENU_ICON = 'M4 7h16M4 12h16M4 17h10';

/** What a popup, a sidebar or a chat with a thread list has around it: the header bar, the list and the launcher. */
export class Frame {
  #listing = false;
  #threadList?: ThreadList;
  #stopAvoiding?: () => void;

  constructor(private readonly view: ChatView) {}

  /** Whether the thread list covers the conversation. */
  get listing(): boolean {
    return (this.#listing &&= this.view.chat.threadList);
  }

  /** The selector of the control that stands for the whole chat while the composer is out of reach. */
  get focusTarget(): string | undefined {
    return this.#closed ? '.launcher' : this.listing ? '.list-toggle' : undefined;
  }

  renderHeader(): TemplateResult {
    const { chat, floating } = this.view;
    const { listing } = this;
    const labels = withPartLabels(this.view.labels);
    return html`<div class="bar" part="header">
      ${chat.threadList ? iconButton(MENU_ICON, labels.threads, () => this.#list(!listing), { class: 'list-toggle', expanded: listing }) : nothing}
      <slot name="header">${labels.title}</slot>
      ${chat.threadList ? iconButton(icons.plus, labels.newThread, () => this.#newThread()) : nothing}
      ${floating ? iconButton(icons.close, labels.closeChat, () => this.#toggle(false)) : nothing}
    </div>`;
  }

  renderList(): unknown {
    const { view } = this;
    if (!this.listing) return nothing;
    const part = view.parts.get('threads', view.update);
    this.#threadList ??= part && new part.ThreadList(view, () => this.#leaveList());
    return this.#threadList?.render();
  }

  renderLauncher(): unknown {
    if (!this.#closed) return nothing;
    const options = { class: 'launcher primary', part: 'launcher', expanded: false };
    return iconButton(
      CHAT_ICON,
      withPartLabels(this.view.labels).openChat,
      () => this.#toggle(true),
      options,
    );
  }

  /** Listens to the window only while an open panel is fixed to it. */
  sync(): void {
    const { view } = this;
    if (view.chat.isConnected && view.floating && view.chat.open) {
      this.#stopAvoiding ??= avoidKeyboard(view.find('.panel')!);
    } else {
      this.#stopAvoiding?.();
      this.#stopAvoiding = undefined;
    }
  }

  threadsChanged(): void {
    if (this.#listing) void this.#threadList?.refresh();
  }

  readonly onKey = (event: KeyboardEvent): void => {
    if (event.key !== 'Escape' || event.defaultPrevented || isComposing(event)) return;
    if (!this.#listing && !this.view.floating) return;
    event.preventDefault();
    if (!this.#listing) return this.#toggle(false);
    this.#list(false);
    this.view.find('.list-toggle')!.focus();
  };

  get #closed(): boolean {
    return this.view.floating && !this.view.chat.open;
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
