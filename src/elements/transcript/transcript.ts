import type { Turn } from '../../core/view-model/types.js';
import { greetingId, isUnderWay } from '../../display/turn-buttons.js';
import type { Conversation } from '../../headless/conversation.js';
import { nextTask } from '../../util/slices.js';
import type { CardViewOptions } from '../cards/card-view.js';
import { RendererLoader } from '../markdown/renderer-loader.js';
import type { Settings } from '../settings.js';
import type { TurnCommands } from './actions.js';
import { Backlog } from './backlog.js';
import { MessageRendererLoader } from './message-renderer-loader.js';
import { Painter } from './painter.js';
import { PartPool } from './part-pool.js';
import { createPartView } from './part-views.js';
import type { Scroller } from './scroller.js';
import { TurnList } from './turn-list.js';
import type { TurnView } from './turn-view.js';

export interface TranscriptOptions extends CardViewOptions {
  conversation: CardViewOptions['conversation'] &
    Pick<Conversation, 'on' | 'scope' | 'status' | 'turn' | 'turnPlaces' | 'turnsGeneration'>;
  /** The element that the turns are drawn in. */
  container: HTMLElement;
  scrollArea: HTMLElement;
  scroller: Pick<Scroller, 'isFollowing' | 'compensate' | 'anchorOn' | 'hold'>;
  settings: Settings;
  commands: TurnCommands;
  onPaint(): void;
}

/** Reading this many new turns has already kept the core busy, so drawing them waits for the next task. */
const MANY_TURNS = 100;

/** What has changed since the last paint. */
interface Changes {
  thread?: boolean;
  list?: boolean;
  registry?: boolean;
  /** How turns are drawn: the settings, or the code for message renderers. */
  look?: boolean;
  turnIds: Set<string>;
}

function isWriting(turn: Turn | undefined): boolean {
  const part = turn?.parts.at(-1);
  return (part?.type === 'text' || part?.type === 'reasoning') && part.streaming;
}

/**
 * Draws a conversation's turns. It notes what changes, and draws that with the next paint.
 * A delta names its turn, so drawing it never looks at the other turns. When the list changes, the turns near the
 * viewport are drawn at once. The others follow in slices, newest first.
 */
export class Transcript {
  readonly #options: TranscriptOptions;
  readonly #renderers: RendererLoader;
  readonly #messageRenderers: MessageRendererLoader;
  readonly #pool: PartPool;
  readonly #list: TurnList;
  readonly #painter = new Painter(
    () => this.#paint(),
    () => this.#isHistoryArriving(),
  );
  readonly #backlog = new Backlog<TurnView>(
    (view) => this.#options.hosts.addAhead(() => this.#drawTurn(view)),
    () => this.#finishPaint(),
  );
  readonly #subscriptions: (() => void)[];
  #settings: Settings;
  #changes: Changes = { turnIds: new Set() };
  #greetingId?: string;
  /** The generation of the turns when the list was last drawn. Without it, every turn is drawn again. */
  #drawnGeneration?: number;
  #deferredFlush?: Promise<void>;
  /** How many turns there were when `#isHistoryArriving` last looked. */
  #lastTurnCount = 0;

  constructor(options: TranscriptOptions) {
    const { conversation, container, scrollArea, features, commands } = options;
    this.#options = options;
    this.#settings = options.settings;
    this.#renderers = new RendererLoader(options, () => this.#markChanged('registry'));
    this.#pool = new PartPool((part) => createPartView(part, options, this.#renderers, this.#pool));
    this.#messageRenderers = new MessageRendererLoader(options, () => this.#markChanged('look'));
    this.#list = new TurnList(container, scrollArea, { pool: this.#pool, features, commands }, (view) =>
      this.#drawTurn(view),
    );
    this.#subscriptions = [
      conversation.on('thread', () => this.#markChanged('thread')),
      conversation.on('turns', () => this.#markChanged('list')),
      conversation.on('registry', () => this.#markChanged('registry')),
      conversation.on('turn', (id) => {
        this.#changes.turnIds.add(id);
        this.#painter.request();
      }),
    ];
    this.#markChanged('list');
  }

  /** Resolves when every turn has been drawn. It is `undefined` if no turn is waiting. */
  get pendingDraw(): Promise<void> | undefined {
    return this.#deferredFlush ?? this.#backlog.done;
  }

  /** Draws every turn again if the settings are new. */
  configure(settings: Settings): void {
    if (settings === this.#settings) return;
    this.#settings = settings;
    this.#markChanged('look');
    this.flush();
  }

  /** Draws what has changed now, instead of with the next paint. A long thread that is new waits for one task. */
  flush(): void {
    if (!this.#hasManyNewTurns) return this.#painter.flush();
    this.#deferredFlush ??= nextTask().then(() => {
      this.#deferredFlush = undefined;
      this.#painter.flush();
    });
  }

  /**
   * Draws a change of branch at once, and returns the element of the turn that has taken the place of this one.
   * The end of the turn stays where it is, and so the switcher stays under the pointer.
   */
  changeBranch(turnId: string, change: () => void): HTMLElement | undefined {
    const index = this.#list.views.findIndex(({ id }) => id === turnId);
    const bottom = this.#list.views[index]?.node.getBoundingClientRect().bottom ?? 0;
    change();
    this.#painter.flush();
    const view = this.#list.views[index];
    if (!view) return undefined;
    view.cameNearViewport();
    this.#drawTurn(view);
    this.#options.scroller.compensate(view.node.getBoundingClientRect().bottom - bottom);
    return view.node;
  }

  destroy(): void {
    for (const unsubscribe of this.#subscriptions) unsubscribe();
    this.#painter.cancel();
    this.#clear();
  }

  get #hasManyNewTurns(): boolean {
    const { thread, list } = this.#changes;
    if (!thread && !list) return false;
    const farBack = this.#options.conversation.turnPlaces.at(-MANY_TURNS);
    if (!farBack) return false;
    // Another thread may use the same ids, so its turns are new even if they seem to have views.
    return !!thread || !this.#list.viewOf(farBack.id);
  }

  /**
   * Whether a replay has added turns since the last call. Painting waits meanwhile, because each paint would lay out
   * a screen of turns that the next one scrolls away.
   */
  #isHistoryArriving(): boolean {
    const { conversation } = this.#options;
    if (conversation.status !== 'connecting') return false;
    const countBefore = this.#lastTurnCount;
    this.#lastTurnCount = conversation.turnPlaces.length;
    return this.#lastTurnCount > countBefore;
  }

  #markChanged(change: Exclude<keyof Changes, 'turnIds'>): void {
    this.#changes[change] = true;
    this.#painter.request();
  }

  #paint(): void {
    const changes = this.#changes;
    this.#changes = { turnIds: new Set() };
    if (changes.registry) this.#renderers.refresh();
    // Another thread may use the same ids and keys, and must not inherit what was typed into a card.
    if (changes.thread) this.#clear();
    if (changes.thread || changes.registry || changes.look) this.#drawnGeneration = undefined;
    if (changes.list || this.#drawnGeneration === undefined) this.#drawList(changes.turnIds);
    else this.#drawTurns(changes.turnIds);
    this.#finishPaint();
    if (changes.registry) this.#pool.registryChanged();
  }

  #finishPaint(): void {
    // A part may have moved to a turn that is not drawn yet, and has to keep its view until then.
    if (!this.#backlog.done) this.#pool.sweep();
    this.#options.onPaint();
  }

  #clear(): void {
    this.#backlog.clear();
    this.#list.reconcile([]);
    this.#pool.sweep();
    this.#options.container.removeAttribute('data-writing');
  }

  #drawList(changedIds: Set<string>): void {
    const { turnPlaces: turns, turnsGeneration } = this.#options.conversation;
    const { scroller } = this.#options;
    // A browser keeps the reader's place by itself, except at the very top, which is where older turns are added.
    const addsAbove = !scroller.isFollowing && turns[0]?.id !== this.#list.views[0]?.id;
    const firstVisible = addsAbove ? this.#list.firstVisibleNode() : undefined;
    const anchor = firstVisible && scroller.anchorOn(firstVisible);

    this.#greetingId = greetingId(turns);
    this.#messageRenderers.refresh();
    const kept = this.#list.reconcile(turns);
    // Unless any turn may have changed, the list has changed only from the turn that was last.
    const start = turnsGeneration === this.#drawnGeneration ? kept - 1 : 0;
    this.#drawnGeneration = turnsGeneration;
    const views = this.#list.views.filter(({ id }, index) => index >= start || changedIds.has(id));
    for (const view of views) if (view.isNearViewport) this.#drawTurn(view);
    for (const view of views.toReversed()) if (!view.isNearViewport) this.#backlog.add(view);
    if (anchor) scroller.hold(anchor);
  }

  #drawTurns(turnIds: Set<string>): void {
    for (const id of turnIds) {
      const view = this.#list.viewOf(id);
      if (view) this.#drawTurn(view);
    }
  }

  #drawTurn(view: TurnView): void {
    const { conversation, container } = this.#options;
    // A view in the backlog may have been removed since, or belong to a thread that the next paint will remove.
    if (this.#list.viewOf(view.id) !== view || this.#changes.thread) return;
    const turn = conversation.turn(view.id);
    if (!turn) return;
    const isLast = view === this.#list.views.at(-1);
    const isOpen = isLast && isUnderWay(conversation.status);
    view.show({
      turn,
      settings: this.#settings,
      renderers: this.#messageRenderers.renderers,
      isFinished: !turn.streaming && !isOpen,
      canRegenerate: turn.id !== this.#greetingId,
    });
    if (isLast) container.toggleAttribute('data-writing', isWriting(turn));
  }
}
