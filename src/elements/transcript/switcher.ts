import { html, type TemplateResult } from 'lit';
import type { Turn } from '../../core/view-model/types.js';
import { formatLabel, formatNumber } from '../../locales/format.js';
import type { ChatLabels } from '../labels.js';
import { iconButton, textButton } from '../shared/buttons.js';
import { icon, icons } from '../shared/icons.js';

const BIN_ICON = 'M5 7h14M10 7V4h4v3M7 7l1 13h8l1-13';

export interface SwitcherCommands {
  /** Both draw the change at once, and return the element of the turn that now stands in this one's place. */
  selectBranch(turn: Turn, index: number): HTMLElement | undefined;
  deleteBranch(turn: Turn): HTMLElement | undefined;
  announce(text: string): void;
}

const positionLabel = (labels: ChatLabels, index: number, count: number): string =>
  formatLabel(labels, 'branchPosition', { index: index + 1, count });

function focusIn(node: Element | undefined, selector: string): void {
  node?.querySelector<HTMLElement>(selector)?.focus({ preventScroll: true });
}

/** Shows which of a turn's alternatives is selected, steps through them, and deletes one. */
export class Switcher {
  #isConfirming = false;

  /** `redraw` must draw the switcher into `container` again at once. */
  constructor(
    private readonly container: HTMLElement,
    private readonly commands: SwitcherCommands,
    private readonly redraw: () => void,
  ) {}

  render(turn: Turn, labels: ChatLabels): TemplateResult {
    const { index, count } = turn.branch;
    return html`<div
      class="switcher ${this.#isConfirming ? 'confirming' : ''}"
      part="branch-switcher"
      role="group"
      aria-label=${this.#isConfirming ? labels.confirmDeleteBranch : positionLabel(labels, index, count)}
      @keydown=${this.#onKeydown}
    >
      ${this.#isConfirming ? this.#renderConfirmation(turn, labels) : this.#renderSteps(turn, labels)}
    </div>`;
  }

  #renderSteps(turn: Turn, labels: ChatLabels): TemplateResult {
    const { index, count } = turn.branch;
    // A button at the end of the row is not `disabled`, because it would then lose the focus that it has just got.
    const step = (name: string, label: string, target: number): TemplateResult => {
      const exists = target >= 0 && target < count;
      const select = (): void => {
        if (!exists) return;
        focusIn(this.commands.selectBranch(turn, target), `.switcher .${name}`);
        this.commands.announce(positionLabel(labels, target, count));
      };
      return html`<button
        type="button"
        class="icon ${name}"
        title=${label}
        aria-label=${label}
        aria-disabled=${!exists}
        data-repeats
        @click=${select}
      >
        ${icon(icons.chevron)}
      </button>`;
    };
    return html`${step('previous', labels.previousBranch, index - 1)}
      <span dir="ltr">${formatNumber(index + 1, labels.locale)} / ${formatNumber(count, labels.locale)}</span>
      ${step('next', labels.nextBranch, index + 1)}
      ${iconButton(BIN_ICON, labels.deleteBranch, () => this.#setConfirming(true), { class: 'bin' })}`;
  }

  #renderConfirmation(turn: Turn, labels: ChatLabels): TemplateResult {
    const remove = (): void => {
      this.#isConfirming = false;
      focusIn(this.commands.deleteBranch(turn), '.actions button');
      this.commands.announce(labels.branchDeleted);
    };
    return html`<span>${labels.confirmDeleteBranch}</span>
      <button type="button" class="button danger" @click=${remove}>${labels.deleteBranchNow}</button>
      ${textButton(labels.cancel, () => this.#setConfirming(false))}`;
  }

  readonly #onKeydown = (event: KeyboardEvent): void => {
    if (event.key !== 'Escape' || !this.#isConfirming) return;
    event.preventDefault();
    this.#setConfirming(false);
  };

  #setConfirming(isConfirming: boolean): void {
    this.#isConfirming = isConfirming;
    this.redraw();
    focusIn(this.container, isConfirming ? '.switcher .button:last-child' : '.switcher .bin');
  }
}
