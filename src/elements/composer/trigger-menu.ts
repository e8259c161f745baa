// Draws the list of a trigger, and gives it the composer's keys. A chat loads this file when it has a trigger.
import { html, nothing, type TemplateResult } from 'lit';
import { TriggerList } from '../../core/composer/trigger-list.js';
import type { TriggerWord } from '../../core/composer/triggers.js';
import type { TriggerItem } from '../../core/composer/types.js';
import type { Conversation } from '../../headless/conversation.js';
import type { ChatLabels } from '../labels.js';
import { hasFocus } from '../shared/dom.js';
import { isComposing } from '../shared/keys.js';

export { triggerStyles as styles } from './trigger-styles.js';

export interface TriggerMenuOptions {
  input: HTMLTextAreaElement;
  conversation(): Pick<Conversation, 'editDraft' | 'report' | 'scope'>;
  requestUpdate(): void;
}

const LIST_ID = 'trigger-list';
const optionId = (index: number): string => `trigger-item-${index}`;

/** The events after which the caret may be somewhere else. */
const CARET_EVENTS = ['focus', 'blur', 'input', 'keyup', 'click', 'select'];

/** The focus has to stay in the text area while an item is pressed. */
const keepFocus = (event: Event): void => event.preventDefault();

function setAttributes(element: Element, attributes: Record<string, string | false>): void {
  for (const [name, value] of Object.entries(attributes)) {
    if (!value) element.removeAttribute(name);
    else if (element.getAttribute(name) !== value) element.setAttribute(name, value);
  }
}

/** Types over the selection. `execCommand` is the only edit by a script that the browser lets a person undo. */
function typeInto(input: HTMLTextAreaElement, text: string): void {
  // The command goes to whichever field has the focus. A DOM for tests does not have it at all.
  if (hasFocus(input)) document.execCommand?.(text ? 'insertText' : 'delete', false, text);
}

/** Makes the composer's text area a combobox. */
export class TriggerMenu {
  readonly #options: TriggerMenuOptions;
  readonly #list: TriggerList;
  #isComposing = false;
  /** A choice is being written, so the input's events are not the person's. */
  #isWriting = false;
  /** The input has the focus, or has had an `input` event without it, as happens in a page's tests. */
  #isInUse: boolean;
  #scrolledTo?: TriggerItem;

  constructor(options: TriggerMenuOptions) {
    const { input, conversation, requestUpdate } = options;
    this.#options = options;
    this.#list = new TriggerList({
      triggerOf: (character) => conversation().scope.trigger(character),
      write: (text, caret, word) => this.#write(text, caret, word),
      report: (...problem) => conversation().report(...problem),
      onChange: requestUpdate,
    });
    this.#isInUse = hasFocus(input);
    for (const type of CARET_EVENTS) {
      input.addEventListener(type, () => {
        if (type !== 'select') this.#isInUse = type !== 'blur';
        this.#follow();
      });
    }
    for (const type of ['compositionstart', 'compositionend']) {
      input.addEventListener(type, () => {
        this.#isComposing = type === 'compositionstart';
      });
    }
    input.addEventListener('keydown', (event) => this.#onKeydown(event));
  }

  /** Chooses the active item, as Enter does. Returns `false` if the list is closed. */
  choose(): boolean {
    return this.#list.choose();
  }

  /** Call this after each render of the composer. */
  updated(): void {
    this.#describeInput();
    this.#fitList();
    this.#scrollToActiveItem();
    // The element ignores a request for an update while it is in one, and following may close the list.
    queueMicrotask(() => this.#follow());
  }

  render(labels: ChatLabels): unknown {
    const { items } = this.#list;
    if (!items.length) return nothing;
    return html`<div
      id=${LIST_ID}
      class="trigger-list"
      part="trigger-list"
      role="listbox"
      tabindex="-1"
      aria-label=${labels.triggerList}
      @mousedown=${keepFocus}
    >
      ${items.map((item, index) => this.#renderItem(item, index))}
    </div>`;
  }

  #renderItem({ label, description }: TriggerItem, index: number): TemplateResult {
    const isActive = index === this.#list.activeIndex;
    const activate = (): void => this.#list.activate(index);
    const choose = (): void => {
      activate();
      this.choose();
    };
    return html`<div
      id=${optionId(index)}
      part=${isActive ? 'trigger-item active-trigger-item' : 'trigger-item'}
      role="option"
      aria-selected=${isActive}
      @pointermove=${activate}
      @click=${choose}
    >
      <bdi>${label}</bdi> ${description ? html`<small dir="auto">${description}</small>` : nothing}
    </div>`;
  }

  /** HTML allows a text area no other role, so the box around it is the combobox, as in ARIA 1.1. */
  #describeInput(): void {
    const { input, conversation } = this.#options;
    const hasTriggers = conversation().scope.visible('trigger').length > 0;
    const isOpen = this.#list.items.length > 0;
    setAttributes(input.parentElement!, {
      role: hasTriggers && 'combobox',
      'aria-label': hasTriggers && input.ariaLabel!,
      'aria-expanded': hasTriggers && String(isOpen),
      'aria-controls': isOpen && LIST_ID,
    });
    setAttributes(input, {
      'aria-autocomplete': hasTriggers && 'list',
      'aria-haspopup': hasTriggers && 'listbox',
      'aria-controls': isOpen && LIST_ID,
      'aria-activedescendant': isOpen && optionId(this.#list.activeIndex),
    });
  }

  /** The chat clips its content, so the list may be only as tall as the room above the composer. */
  #fitList(): void {
    const list = this.#elementById(LIST_ID);
    if (!list) return;
    const composerTop = list.parentElement!.getBoundingClientRect().top;
    const panelTop = list.closest('.panel')!.getBoundingClientRect().top;
    list.style.setProperty('--_room-above', `${composerTop - panelTop}px`);
  }

  #scrollToActiveItem(): void {
    const { items, activeIndex } = this.#list;
    if (items[activeIndex] === this.#scrolledTo) return;
    this.#scrolledTo = items[activeIndex];
    this.#elementById(optionId(activeIndex))?.scrollIntoView({ block: 'nearest' });
  }

  #elementById(id: string): HTMLElement | null {
    const root = this.#options.input.getRootNode() as ShadowRoot;
    return root.getElementById(id);
  }

  #follow(): void {
    if (this.#isWriting) return;
    const { input } = this.#options;
    const hasCaret = this.#isInUse && input.selectionStart === input.selectionEnd;
    this.#list.follow(input.value, hasCaret ? input.selectionStart : undefined);
  }

  /** Enter is not handled here. The composer calls `choose` for it, since it knows when an IME has passed one on. */
  #onKeydown(event: KeyboardEvent): void {
    const list = this.#list;
    const isModified = event.shiftKey || event.ctrlKey || event.altKey || event.metaKey;
    if (!list.items.length || isComposing(event) || isModified) return;
    if (event.key === 'ArrowDown') list.activate(list.activeIndex + 1);
    else if (event.key === 'ArrowUp') list.activate(list.activeIndex - 1);
    else if (event.key === 'Escape') list.dismiss();
    else return;
    event.preventDefault();
    // Escape would also close a popup.
    event.stopPropagation();
  }

  #write(text: string, caret: number, { start, end }: TriggerWord): void {
    const { input, conversation } = this.#options;
    this.#isWriting = true;
    // A phone's keyboard composes every word. Unless that is ended first, it types the word again after the item.
    if (this.#isComposing) {
      input.blur();
      input.focus();
    }
    input.setSelectionRange(start, end);
    typeInto(input, text.slice(start, caret));
    if (input.value !== text) input.value = text;
    input.setSelectionRange(caret, caret);
    this.#isWriting = false;
    conversation().editDraft({ text });
  }
}
