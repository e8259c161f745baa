import { messageOf, type Report } from '../../protocol/problems.js';
import type { TriggerConfig } from '../registry/types.js';
import { checkItems, findTriggerWord, replaceWord, type TriggerWord } from './triggers.js';
import type { TriggerItem } from './types.js';

export interface TriggerListOptions {
  triggerOf(character: string): TriggerConfig | undefined;
  /** Puts a text into the composer, and the caret at an offset. `word` is the part of the old text that it replaces. */
  write(text: string, caret: number, word: TriggerWord): void;
  report: Report;
  onChange(): void;
}

/** The list that a trigger opens: its items, which of them is active, and the search that is under way. */
export class TriggerList {
  readonly #options: TriggerListOptions;
  #items: readonly TriggerItem[] = [];
  #activeIndex = 0;
  #text = '';
  #word?: TriggerWord;
  #search?: AbortController;
  /** After Escape or a choice, the list stays closed until the text is another. */
  #dismissedText?: string;

  constructor(options: TriggerListOptions) {
    this.#options = options;
  }

  /** The list is open while it has items. Those of the last query stay until the next search has answered. */
  get items(): readonly TriggerItem[] {
    return this.#items;
  }

  get activeIndex(): number {
    return this.#activeIndex;
  }

  /** Follows the composer. `caret` is `undefined` while it has no focus, or has a selection. */
  follow(text: string, caret: number | undefined): void {
    if (text !== this.#dismissedText) this.#dismissedText = undefined;
    const mayOpen = caret !== undefined && this.#dismissedText === undefined;
    const before = this.#word;
    const word = mayOpen ? findTriggerWord(text, caret, this.#options.triggerOf) : undefined;
    this.#text = text;
    this.#word = word;
    const isSameWord = word?.trigger === before?.trigger && word?.start === before?.start;
    if (isSameWord && word?.query === before?.query) return;
    this.#search?.abort();
    if (!isSameWord) this.#show([]);
    if (word) void this.#runSearch(word);
  }

  /** Makes an item the active one. An index past either end wraps around. */
  activate(index: number): void {
    const count = this.#items.length;
    const activeIndex = (index + count) % count;
    if (activeIndex === this.#activeIndex) return;
    this.#activeIndex = activeIndex;
    this.#options.onChange();
  }

  dismiss(): void {
    this.#dismissedText = this.#text;
    this.follow(this.#text, undefined);
  }

  /** Chooses the active item. Returns `false` if the list is closed. */
  choose(): boolean {
    const item = this.#items[this.#activeIndex];
    if (!item || !this.#word) return false;
    const { text, caret } = replaceWord(this.#text, this.#word, item);
    // Writing may move the focus, and so call `follow`. The list is closed after that.
    this.#options.write(text, caret, this.#word);
    this.#text = text;
    this.dismiss();
    void this.#run(item);
    return true;
  }

  async #runSearch({ trigger, query }: TriggerWord): Promise<void> {
    this.#search = new AbortController();
    const { signal } = this.#search;
    try {
      const items = checkItems(await trigger.search(query, { signal }));
      if (!signal.aborted) this.#show(items);
    } catch (error) {
      if (signal.aborted) return;
      this.#show([]);
      this.#fail(`The search for "${trigger.character}"`, error);
    }
  }

  async #run(item: TriggerItem): Promise<void> {
    try {
      await item.run?.();
    } catch (error) {
      this.#fail(`"${item.label}"`, error);
    }
  }

  #show(items: readonly TriggerItem[]): void {
    if (!items.length && !this.#items.length) return;
    this.#items = items;
    this.#activeIndex = 0;
    this.#options.onChange();
  }

  #fail(subject: string, error: unknown): void {
    this.#options.report('trigger-failed', `${subject} failed: ${messageOf(error)}`, error);
  }
}
