import { html, nothing, render, type TemplateResult } from 'lit';
import { messageOfDraft } from '../../core/content.js';
import type { MessageContent } from '../../core/props.js';
import type { Rating, Turn } from '../../core/view-model/types.js';
import { hasButtons, hasOnlyRegenerate } from '../../display/turn-buttons.js';
import { CopyButton } from '../../markdown/dom/copy-button.js';
import type { Settings } from '../settings.js';
import { iconButton } from '../shared/buttons.js';
import { create } from '../shared/dom.js';
import type { FeatureLoader } from '../shared/feature-loader.js';
import { icons } from '../shared/icons.js';
import type { Switcher, SwitcherCommands } from './switcher.js';
import { filesOf } from './user-message.js';

const importBranching = () => import('./branching.js');

/** What the buttons under a turn ask of the chat. */
export interface TurnCommands extends SwitcherCommands {
  /** Returns whether the edited message was sent. */
  edit(turn: Turn, content: MessageContent): boolean;
  regenerate(turn: Turn): void;
  rate(turn: Turn, value: Rating | null): void;
  onCopyRefused(): void;
}

interface ActionsProps {
  turn: Turn;
  settings: Settings;
  canRegenerate: boolean;
  isFinished: boolean;
}

/** The buttons under a turn. */
export class Actions {
  readonly node: HTMLElement;
  readonly #turnNode: HTMLElement;
  readonly #commands: TurnCommands;
  readonly #copyButton: CopyButton;
  readonly #features: FeatureLoader;
  #switcher?: Switcher;
  #props!: ActionsProps;

  constructor(turnNode: HTMLElement, commands: TurnCommands, features: FeatureLoader) {
    this.#features = features;
    this.#turnNode = turnNode;
    this.#commands = commands;
    this.#copyButton = new CopyButton({
      text: () => this.#props.turn.text,
      onChange: () => this.#draw(),
      onCopied: () => commands.announce(this.#props.settings.labels.copied),
      onRefused: commands.onCopyRefused,
    });
    this.node = create('div', 'actions', turnNode);
    this.node.setAttribute('part', 'actions');
  }

  show(props: ActionsProps): void {
    this.#props = props;
    this.#draw();
  }

  #draw(): void {
    const switcher = this.#renderSwitcher();
    const buttons = this.#renderButtons();
    // The switcher is at the turn's outer edge, and Tab goes in the order that is seen.
    const isUser = this.#props.turn.role === 'user';
    render(isUser ? html`${buttons}${switcher}` : html`${switcher}${buttons}`, this.node);
  }

  #renderSwitcher(): unknown {
    const { turn, settings } = this.#props;
    const redraw = (): void => this.#draw();
    const feature = turn.branch.count > 1 && this.#features.get(importBranching, redraw);
    if (!feature) return nothing;
    this.#switcher ??= new feature.Switcher(this.node, this.#commands, redraw);
    return this.#switcher.render(turn, settings.labels);
  }

  #renderButtons(): unknown {
    const { turn, isFinished } = this.#props;
    if (hasOnlyRegenerate(turn, isFinished)) return this.#renderRegenerate();
    if (!hasButtons(turn, isFinished)) return nothing;
    const copy = turn.text ? this.#renderCopy() : nothing;
    return html`${copy}${turn.role === 'user' ? this.#renderEdit() : this.#renderReplyButtons()}`;
  }

  #renderCopy(): TemplateResult {
    const { labels } = this.#props.settings;
    const { copied, click } = this.#copyButton;
    return iconButton(copied ? icons.check : icons.copy, copied ? labels.copied : labels.copy, click);
  }

  #renderEdit(): TemplateResult {
    const { labels } = this.#props.settings;
    return iconButton(icons.edit, labels.edit, (event) => this.#edit(event.currentTarget as HTMLElement));
  }

  #renderReplyButtons(): TemplateResult {
    const { turn, settings } = this.#props;
    const { labels } = settings;
    const thumb = (value: Rating, label: string): TemplateResult => {
      const pressed = turn.rating === value;
      const toggle = (): void => this.#commands.rate(turn, pressed ? null : value);
      return iconButton(icons.thumb, label, toggle, { class: value, pressed });
    };
    return html`${settings.feedback ? [thumb('up', labels.thumbsUp), thumb('down', labels.thumbsDown)] : nothing}
    ${this.#renderRegenerate()}`;
  }

  #renderRegenerate(): unknown {
    const { turn, settings, canRegenerate } = this.#props;
    if (!canRegenerate) return nothing;
    return iconButton(icons.regenerate, settings.labels.regenerate, () => this.#commands.regenerate(turn));
  }

  async #edit(button: HTMLElement): Promise<void> {
    const feature = await this.#features.load(importBranching);
    const { turn, settings } = this.#props;
    feature?.openEditor(this.#turnNode, {
      message: { text: turn.text, attachments: filesOf(turn) },
      settings,
      features: this.#features,
      onSubmit: (message) => this.#commands.edit(turn, messageOfDraft(message)),
      onCancel: () => button.focus(),
    });
  }
}
