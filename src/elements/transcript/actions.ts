import { html, nothing, render, type TemplateResult } from 'lit';
import { messageOfDraft } from '../../core/content.js';
import type { MessageContent } from '../../core/props.js';
import type { Rating, Turn } from '../../core/view-model/types.js';
import { CopyButton } from '../../markdown/dom/copy-button.js';
import type { Settings } from '../settings.js';
import { iconButton } from '../shared/buttons.js';
import { create } from '../shared/dom.js';
import { icons } from '../shared/icons.js';
import { openEditor } from './editor.js';
import { filesOf } from './user-message.js';

/** What the buttons under a turn ask of the chat. */
export interface TurnCommands {
  /** Returns whether the edited message was sent. */
  edit(turn: Turn, content: MessageContent): boolean;
  regenerate(turn: Turn): void;
  rate(turn: Turn, value: Rating | null): void;
  onCopied(): void;
  onCopyRefused(): void;
}

interface ActionsProps {
  turn: Turn;
  settings: Settings;
  canRegenerate: boolean;
}

/** The buttons under a turn. */
export class Actions {
  readonly node: HTMLElement;
  readonly #turnNode: HTMLElement;
  readonly #commands: TurnCommands;
  readonly #copyButton: CopyButton;
  #props!: ActionsProps;

  constructor(turnNode: HTMLElement, commands: TurnCommands) {
    this.#turnNode = turnNode;
    this.#commands = commands;
    this.#copyButton = new CopyButton({
      text: () => this.#props.turn.text,
      onChange: () => this.#draw(),
      onCopied: commands.onCopied,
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
    const { turn } = this.#props;
    const copy = turn.text ? this.#renderCopy() : nothing;
    render(html`${copy}${turn.role === 'user' ? this.#renderEdit() : this.#renderReplyButtons()}`, this.node);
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
    const { turn, settings, canRegenerate } = this.#props;
    const { labels } = settings;
    const thumb = (value: Rating, label: string): TemplateResult => {
      const pressed = turn.rating === value;
      const toggle = (): void => this.#commands.rate(turn, pressed ? null : value);
      return iconButton(icons.thumb, label, toggle, { class: value, pressed });
    };
    const regenerate = (): void => this.#commands.regenerate(turn);
    return html`${settings.feedback ? [thumb('up', labels.thumbsUp), thumb('down', labels.thumbsDown)] : nothing}
    ${canRegenerate ? iconButton(icons.regenerate, labels.regenerate, regenerate) : nothing}`;
  }

  #edit(button: HTMLElement): void {
    const { turn, settings } = this.#props;
    openEditor(this.#turnNode, {
      text: turn.text,
      labels: settings.labels,
      onSubmit: (text) => this.#commands.edit(turn, messageOfDraft({ text, attachments: filesOf(turn) })),
      onCancel: () => button.focus(),
    });
  }
}
