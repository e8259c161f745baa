import { html, nothing, render } from 'lit';
import type { GroupProps } from '../../core/props.js';
import type { Render } from '../../core/registry/types.js';
import type { GroupPart, TurnPart } from '../../core/view-model/types.js';
import { groupPropsOf } from '../../display/group-summary.js';
import type { Conversation } from '../../headless/conversation.js';
import { messageOf } from '../../protocol/problems.js';
import { shallowEqual } from '../../util/shallow-equal.js';
import type { CardHosts } from '../cards/card-hosts.js';
import { SlottedRenderer } from '../cards/slotted-renderer.js';
import type { Settings } from '../settings.js';
import { create } from '../shared/dom.js';
import { icon, icons } from '../shared/icons.js';
import { PartList } from '../transcript/part-list.js';
import type { PartPool } from '../transcript/part-pool.js';
import { badgeOfGroup, groupLine } from './group-line.js';

export interface GroupViewOptions {
  conversation: Pick<Conversation, 'scope' | 'report'>;
  hosts: CardHosts;
}

/** Draws a group: one line, which opens to its parts. While it is closed, it creates no view for them. */
export class GroupView {
  readonly node = create('div', '');
  readonly #details = create('details', 'card group', this.node);
  readonly #summary = create('summary', 'line', this.#details);
  readonly #list: PartList;
  readonly #pool: PartPool;
  readonly #options: GroupViewOptions;
  #group!: GroupPart;
  #settings!: Settings;
  /** Whether the person wants it open, once they have shown that. */
  #choice?: boolean;
  #renderer?: SlottedRenderer;
  #drawnLine?: { props: GroupProps; settings: Settings; render?: Render<GroupProps> };

  constructor(options: GroupViewOptions, pool: PartPool) {
    this.#options = options;
    this.#pool = pool;
    this.#list = new PartList(create('div', 'group-parts', this.#details), pool);
    this.#details.setAttribute('part', 'group');
    this.#summary.setAttribute('part', 'group-line');
    this.#summary.addEventListener('click', (event) => this.#onClick(event));
    // A script, or the browser's search, can open it without a click.
    this.#details.addEventListener('toggle', () => {
      if (this.#details.open !== this.#isOpen) this.#choose(this.#details.open);
    });
  }

  show(group: GroupPart, settings: Settings): void {
    const isNew = !this.#group;
    const wouldClose = !isNew && this.#group.holdsQuestion && !group.holdsQuestion;
    // Folding must not take away a card that the person is reading or working in.
    if (isNew && group.parts.some(({ key }) => this.#pool.isInUse(key))) this.#choice = true;
    if (wouldClose && this.#details.matches(':focus-within')) this.#choice = true;
    this.#group = group;
    this.#settings = settings;
    this.#drawLine();
    this.#drawParts();
  }

  registryChanged(): void {
    this.#drawLine();
  }

  destroy(): void {
    this.#list.destroy();
    this.#renderer?.destroy();
  }

  get #isOpen(): boolean {
    return this.#group.holdsQuestion || (this.#choice ?? this.#group.startsOpen);
  }

  /** The browser would open it at once and fire `toggle` later, which would show it empty for a frame. */
  #onClick(event: MouseEvent): void {
    const path = event.composedPath();
    const inside = path.slice(0, path.indexOf(this.#summary));
    const isForControl = inside.some(
      (node) => node instanceof Element && node.matches('a, button, input, label, select, textarea'),
    );
    if (isForControl || event.defaultPrevented) return;
    event.preventDefault();
    this.#choose(!this.#isOpen);
  }

  #choose(isOpen: boolean): void {
    if (!this.#group.holdsQuestion) this.#choice = isOpen;
    this.#drawParts();
  }

  #drawParts(): void {
    const { parts, holdsQuestion } = this.#group;
    this.#details.toggleAttribute('open', this.#isOpen);
    this.#details.toggleAttribute('data-locked', holdsQuestion);
    this.#list.show(this.#isOpen ? parts : parts.filter((part) => this.#hasView(part)), this.#settings);
  }

  /** A view that exists is kept while the group is closed, so that a card never loses its nodes. */
  #hasView(part: TurnPart): boolean {
    return (
      this.#pool.has(part.key) || (part.type === 'group' && part.parts.some((each) => this.#hasView(each)))
    );
  }

  #drawLine(): void {
    const drawn = this.#drawnLine;
    const props = groupPropsOf(this.#group);
    const hostRender = this.#options.conversation.scope.groupRenderer()?.render;
    const isSameForHost = !!drawn && drawn.render === hostRender && shallowEqual(drawn.props, props);
    if (isSameForHost && drawn.settings === this.#settings) return;
    this.#drawnLine = { props, settings: this.#settings, render: hostRender };

    if (hostRender)
      this.#renderer ??= new SlottedRenderer(this.#options.hosts, (error) => this.#rendererFailed(error));
    // The slot is placed first, so that a renderer can measure what it mounts.
    this.#drawSummary();
    if (isSameForHost || !this.#renderer) return;
    this.#renderer.update(hostRender, { property: 'group', props, input: props });
    this.#drawSummary();
  }

  #drawSummary(): void {
    const group = this.#group;
    const isBuiltIn = !this.#drawnLine?.render || this.#renderer?.failed;
    const badgeClass = isBuiltIn ? badgeOfGroup(group).className : undefined;
    this.#details.className = `card group ${badgeClass ?? ''}`;
    const line = isBuiltIn ? groupLine(group, this.#settings.labels) : nothing;
    render(html`${line}${this.#renderer?.slot}${icon(icons.chevron)}`, this.#summary);
  }

  #rendererFailed(error: unknown): void {
    this.#drawSummary();
    // A renderer is excused while it is given partial arguments, as a card is.
    if (this.#group.calls.some(({ status }) => status === 'inProgress')) return;
    this.#options.conversation.report(
      'renderer-failed',
      `The group renderer failed: ${messageOf(error)}`,
      error,
    );
  }
}
