import { html, nothing, type TemplateResult } from 'lit';
import { createRef } from 'lit/directives/ref.js';
import type { Conversation } from '../../headless/conversation.js';
import type { ChatLabels } from '../labels.js';
import { isFloating, type Layout } from '../options.js';
import { iconButton } from '../shared/buttons.js';
import type { FeatureLoader } from '../shared/feature-loader.js';
import { icons } from '../shared/icons.js';
import { isComposing } from '../shared/keys.js';
import type { ThreadList, ThreadListOptions } from '../threads/thread-list.js';
import { modalWhileFilling } from './modal.js';
import { avoidKeyboard } from './viewport.js';

export { styles } from './styles.js';

const CHAT_ICON = 'M12 20a8.5 8 0 1 0-7.4-4.1L3.5 20l4.4-1a9 9 0 0 0 4.1 1';
const MENU_ICON = 'M4 7h16M4 12h16M4 17h10';

const importThreadList = () => import('../threads/thread-list.js');

export interface PanelOptions {
  chat: { readonly layout?: Layout; readonly threadList: boolean; open: boolean; focus(): void };
  conversation(): ReturnType<ThreadListOptions['conversation']> & Pick<Conversation, 'newThread'>;
  features: FeatureLoader;
  requestUpdate(): void;
  /** Moves the focus back to the conversation. */
  restoreFocus(): void;
}

/** What surrounds a popup, a sidebar or a chat with `thread-list`: the header bar, the list and the launcher. */
export class Panel {
  readonly #options: PanelOptions;
  readonly #launcher = createRef<HTMLElement>();
  readonly #listToggle = createRef<HTMLElement>();
  #listOpen = false;
  #threadList?: ThreadList;
  /** Each ends something that lasts while a popup or a sidebar is open. */
  readonly #whileOpen: (() => void)[] = [];

  constructor(options: PanelOptions) {
    this.#options = options;
  }

  /** Whether the thread list covers the conversation. */
  get isListOpen(): boolean {
    return this.#listOpen && this.#options.chat.threadList;
  }

  /** Whether the composer is out of reach, because the panel is closed or the thread list covers it. */
  get hidesComposer(): boolean {
    return this.#isClosed || this.isListOpen;
  }

  /** Focuses the button that leads back to the composer. */
  focus(options?: FocusOptions): void {
    const button = this.#isClosed ? this.#launcher : this.#listToggle;
    button.value?.focus(options);
  }

  renderHeader(labels: ChatLabels): TemplateResult {
    const { threadList, layout } = this.#options.chat;
    const part = 'header-button';
    const listToggle = iconButton(MENU_ICON, labels.threads, () => this.#setListOpen(!this.isListOpen), {
      expanded: this.isListOpen,
      ref: this.#listToggle,
      part,
    });
    return html`<div class="bar" part="header">
      ${threadList ? listToggle : nothing}
      <slot name="header">${labels.title}</slot>
      ${threadList ? iconButton(icons.plus, labels.newThread, () => this.#newThread(), { part }) : nothing}
      ${isFloating(layout) ? iconButton(icons.close, labels.closeChat, () => this.#setOpen(false), { part }) : nothing}
    </div>`;
  }

  renderList(labels: ChatLabels): unknown {
    if (!this.isListOpen) return nothing;
    const { conversation, features, requestUpdate } = this.#options;
    const feature = features.get(importThreadList, requestUpdate);
    if (!feature) return nothing;
    this.#threadList ??= new feature.ThreadList({
      conversation,
      requestUpdate,
      close: () => this.#leaveList(),
    });
    return this.#threadList.render(labels);
  }

  renderLauncher(labels: ChatLabels): unknown {
    if (!this.#isClosed) return nothing;
    return iconButton(CHAT_ICON, labels.openChat, () => this.#setOpen(true), {
      class: 'launcher primary',
      part: 'launcher',
      expanded: false,
      ref: this.#launcher,
    });
  }

  /** Call this after each render with the panel's element, and with `undefined` when the chat leaves the page. */
  updated(element: HTMLElement | undefined): void {
    const { layout, open, threadList } = this.#options.chat;
    if (this.#listOpen && !threadList) this.#forgetList();
    if (!element || !isFloating(layout) || !open) {
      for (const stop of this.#whileOpen.splice(0)) stop();
    } else if (!this.#whileOpen.length) {
      const takeFocus = (): void => {
        if (!element.matches(':focus-within')) element.querySelector<HTMLElement>('.bar > button')?.focus();
      };
      this.#whileOpen.push(avoidKeyboard(element), modalWhileFilling(element, takeFocus));
    }
  }

  threadsChanged(): void {
    this.#threadList?.refresh();
  }

  userChanged(): void {
    this.#threadList?.reset();
  }

  /** Escape closes the thread list if it is open, and otherwise a popup or a sidebar. */
  readonly onKeydown = (event: KeyboardEvent): void => {
    if (event.key !== 'Escape' || event.defaultPrevented || isComposing(event)) return;
    if (this.isListOpen) {
      event.preventDefault();
      this.#setListOpen(false);
      this.#listToggle.value?.focus();
    } else if (isFloating(this.#options.chat.layout)) {
      event.preventDefault();
      this.#setOpen(false);
    }
  };

  get #isClosed(): boolean {
    const { layout, open } = this.#options.chat;
    return isFloating(layout) && !open;
  }

  #setOpen(open: boolean): void {
    const { chat } = this.#options;
    chat.open = open;
    this.#setListOpen(false);
    chat.focus();
  }

  #setListOpen(open: boolean): void {
    if (open) this.#listOpen = true;
    else this.#forgetList();
    this.#options.requestUpdate();
  }

  #forgetList(): void {
    this.#listOpen = false;
    this.#threadList?.destroy();
    this.#threadList = undefined;
  }

  #leaveList(): void {
    this.#setListOpen(false);
    this.#options.restoreFocus();
  }

  #newThread(): void {
    this.#options.conversation().newThread();
    this.#leaveList();
  }
}
