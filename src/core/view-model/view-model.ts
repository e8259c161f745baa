import { reuseUnchanged } from '../../util/json.js';
import { shallowEqual } from '../../util/shallow-equal.js';
import type { Card } from '../cards.js';
import type { Entry } from '../transcript/entries.js';
import type { TranscriptChange } from '../transcript/transcript.js';
import type { TurnNode } from '../transcript/turn-tree.js';
import { sumUsage } from '../usage.js';
import { CardCache } from './card-cache.js';
import type { CardContext } from './card-context.js';
import { type GroupItem, toGroupItem } from './group-items.js';
import { groupedParts } from './groups.js';
import { cardPart, isHidden, textParts } from './parts.js';
import { isFileOrSource, replyFileParts, sourcesOf } from './reply-extras.js';
import type { CardPart, LeafPart, Turn, TurnPart } from './types.js';

/** A value that is worked out on demand. It is up to date if it is not stale, and was built in this generation. */
interface Cached<T> {
  value: T;
  stale: boolean;
  generation: number;
}

interface EntryView {
  items: readonly GroupItem[];
  card?: Card;
}

/** What a view needs to hold a turn's place before it draws the turn. */
export type TurnPlace = Pick<TurnNode, 'id' | 'role' | 'entries'>;

/** A turn with nothing to show is left out, unless it is the way to its alternatives. */
const isShown = (turn: TurnNode): boolean => turn.alternatives.length > 1 || !turn.entries.every(isHidden);

/** This uses `+` and not `join`, because JavaScript engines concatenate strings without copying them. */
function textOfParts(parts: readonly TurnPart[]): string {
  let text = '';
  for (const part of parts) {
    if (part.type === 'text') text += text ? `\n\n${part.text}` : part.text;
  }
  return text;
}

/**
 * The open thread as immutable turns. A change only marks what it touched as stale. Turns are rebuilt when they
 * are read, so a thousand deltas between two paints cost one rebuild, of one turn.
 */
export class ViewModel {
  readonly cards: CardCache;
  readonly #entries = new WeakMap<Entry, Cached<EntryView>>();
  readonly #turns = new WeakMap<TurnNode, Cached<Turn>>();
  #list: Cached<readonly Turn[]> = { value: [], stale: true, generation: 0 };
  #shownNodes?: readonly TurnNode[];
  #generation = 0;

  constructor(private readonly context: CardContext) {
    this.cards = new CardCache(context);
  }

  get turns(): readonly Turn[] {
    if (this.#isFresh(this.#list)) return this.#list.value;
    const list = this.#nodes.map((turn) => this.#turnFor(turn));
    this.#list = this.#cache(shallowEqual(list, this.#list.value) ? this.#list.value : list);
    return this.#list.value;
  }

  /** One for each of `turns`. Reading them builds no turn, and a delta does not change them. */
  get places(): readonly TurnPlace[] {
    return this.#nodes;
  }

  /** Goes up whenever any turn may have changed. Other changes name their turn, or are at the end of the list. */
  get generation(): number {
    return this.#generation;
  }

  /** One of `turns`, at a cost that does not depend on their number. */
  turn(id: string): Turn | undefined {
    const node = this.context.loop().thread.transcript.turn(id);
    return node && this.#turnFor(node);
  }

  /** Which renderer draws a part, and with which props. */
  cardOf(part: CardPart): Card | undefined {
    const entry = this.context.loop().thread.transcript.entry(part.key);
    return entry && this.#viewOf(entry).card;
  }

  /** Marks what a change of the transcript has touched. */
  invalidate(change: TranscriptChange): void {
    if (change.type === 'tree') return this.invalidateAll();
    if ('entry' in change) this.#markStale(this.#entries.get(change.entry));
    if (change.type === 'append' || change.type === 'update') this.#shownNodes = undefined;
    this.#markStale(this.#turns.get(change.turn));
    this.#markStale(this.#list);
  }

  /** The run loop has changed state, so the last turn may have begun or ceased to stream. */
  invalidateList(): void {
    this.#markStale(this.#list);
  }

  /** Any turn may have changed, as when renderers come or go. */
  invalidateAll(): void {
    this.#generation++;
    this.#shownNodes = undefined;
  }

  get #nodes(): readonly TurnNode[] {
    this.#shownNodes ??= this.context.loop().thread.transcript.turns.filter(isShown);
    return this.#shownNodes;
  }

  #turnFor(node: TurnNode): Turn {
    const loop = this.context.loop();
    const streaming =
      node.role === 'assistant' && node === loop.thread.transcript.turns.at(-1) && loop.isReplying;
    const cached = this.#turns.get(node);
    if (cached && this.#isFresh(cached) && cached.value.streaming === streaming) return cached.value;

    const previous = cached?.value;
    const built = this.#buildTurn(node, streaming, previous);
    const turn = previous && shallowEqual(previous, built) ? previous : built;
    this.#turns.set(node, this.#cache(turn));
    return turn;
  }

  #buildTurn(node: TurnNode, streaming: boolean, previous: Turn | undefined): Turn {
    const { id, role, details, alternatives } = node;
    const parts = this.#partsOf(node, streaming, previous?.parts ?? []);
    const lastPart = parts.at(-1);
    const endsCutOff = !!lastPart && 'interrupted' in lastPart && lastPart.interrupted;
    const branch = { index: alternatives.indexOf(node), count: alternatives.length };
    return {
      id,
      role,
      parts: previous && shallowEqual(previous.parts, parts) ? previous.parts : parts,
      text: textOfParts(parts),
      streaming,
      interrupted: !streaming && (endsCutOff || !!details.interrupted),
      createdAt: details.createdAt,
      rating: details.rating,
      usage: details.usage && reuseUnchanged(previous?.usage, sumUsage(Object.values(details.usage))),
      sources: reuseUnchanged(previous?.sources, sourcesOf(node.entries)),
      branch: reuseUnchanged(previous?.branch, branch),
    };
  }

  #partsOf(turn: TurnNode, streaming: boolean, previousParts: readonly TurnPart[]): TurnPart[] {
    const itemsOf = (entry: Entry): readonly GroupItem[] => this.#viewOf(entry).items;
    const [first] = turn.entries;
    // Most turns are one message, and opening a long thread builds them all.
    const isPlain =
      turn.role === 'user' ||
      (turn.entries.length === 1 && first?.kind === 'text' && !first.envelope.subagentRunId);
    if (isPlain) return first ? itemsOf(first).map(({ part }) => part) : [];

    const { transcript } = this.context.loop().thread;
    const waiting = turn === transcript.turns.at(-1) && transcript.hasOpenQuestion;
    const separate = this.context.options().toolCallDisplay === 'separate';
    return groupedParts({ turn, streaming, waiting, separate, previousParts, itemsOf });
  }

  #viewOf(entry: Entry): EntryView {
    const cached = this.#entries.get(entry);
    if (cached && this.#isFresh(cached)) return cached.value;

    let card: Card | undefined;
    let parts: LeafPart[] = [];
    if (entry.kind === 'text') {
      parts = textParts(entry);
    } else if (entry.kind === 'activity' && isFileOrSource(entry)) {
      parts = replyFileParts(entry);
    } else if (entry.kind !== 'subagent') {
      card = this.cards.get(entry);
      parts = isHidden(entry) ? [] : [cardPart(entry, card)];
    }
    // A part with another renderer counts as changed, even if its props are the same.
    const previousItems = cached && cached.value.card === card ? cached.value.items : [];
    const reuse = (part: LeafPart, index: number): LeafPart => {
      const previous = previousItems[index]?.part as LeafPart | undefined;
      return previous && shallowEqual(previous, part) ? previous : part;
    };
    const view = { card, items: parts.map(reuse).map((part) => toGroupItem(part, entry, card)) };
    this.#entries.set(entry, this.#cache(view));
    return view;
  }

  #cache<T>(value: T): Cached<T> {
    return { value, stale: false, generation: this.#generation };
  }

  #isFresh(cached: Cached<unknown>): boolean {
    return !cached.stale && cached.generation === this.#generation;
  }

  #markStale(cached: Cached<unknown> | undefined): void {
    if (cached) cached.stale = true;
  }
}
