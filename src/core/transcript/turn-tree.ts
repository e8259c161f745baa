import type { Usage } from '../../protocol/types.js';
import { freeId } from '../../util/ids.js';
import { type Entry, isUserMessage } from './entries.js';
import type { StateChange } from './state-change.js';

/** What is kept about a turn besides its entries. */
export interface TurnDetails {
  /** Milliseconds since 1970. Restored history may not say. */
  createdAt?: number;
  rating?: 'up' | 'down';
  /** The agent's last run in this turn was stopped, or failed. */
  interrupted?: boolean;
  /** What the agent's runs in this turn did to the shared state. */
  stateChanges?: readonly StateChange[];
  /** The server knows the branch that begins with this turn under this thread id. */
  wireThreadId?: string;
  /** A regenerated reply began with a copy of the old one, in which this was the last call. */
  keptCallId?: string;
  /** The tokens that each run used, by its id. A replay of a run therefore adds nothing. */
  usage?: Record<string, Usage>;
}

/** One message of the user, or all that the agent did in answer. */
export interface TurnNode {
  readonly id: string;
  readonly role: 'user' | 'assistant';
  readonly details: TurnDetails;
  readonly entries: readonly Entry[];
  /** The turns that can stand in this place, oldest first, this one included. */
  readonly alternatives: readonly TurnNode[];
}

/** A turn and its place in the tree, in a flat form for storage. */
export interface TurnOutline {
  id: string;
  parentId: string | null;
  role: TurnNode['role'];
  details: TurnDetails;
  entries: readonly Entry[];
}

/** One place in the conversation: the turns that can stand there, and the one that does. */
interface Fork {
  turns: Node[];
  selected?: Node;
}

class Node implements TurnNode {
  details: TurnDetails = {};
  entries: Entry[] = [];
  fork: Fork = { turns: [this], selected: this };
  /** What follows this turn. */
  next?: Fork;

  constructor(
    readonly id: string,
    readonly role: TurnNode['role'],
  ) {}

  get alternatives(): readonly TurnNode[] {
    return this.fork.turns;
  }
}

const roleOf = (entry: Entry): TurnNode['role'] => (isUserMessage(entry) ? 'user' : 'assistant');

/** Splits entries into turns. Each user message stands alone, and all that lies between two is one reply. */
function splitIntoTurns(entries: readonly Entry[]): Entry[][] {
  const groups: Entry[][] = [];
  for (const entry of entries) {
    const group = groups.at(-1);
    if (group && !isUserMessage(entry) && !isUserMessage(group[0]!)) group.push(entry);
    else groups.push([entry]);
  }
  return groups;
}

/** The shape of a transcript: a tree of turns with one selected path. Only `Transcript` changes it. */
export class TurnTree {
  #root?: Fork;
  #path: Node[] = [];
  readonly #byId = new Map<string, Node>();
  #byEntry = new Map<Entry, Node>();

  /** The selected turns, from the first to the last. */
  get path(): readonly TurnNode[] {
    return this.#path;
  }

  /** Every entry, on the path or not. */
  get entries(): Iterable<Entry> {
    return this.#byEntry.keys();
  }

  get(id: string): TurnNode | undefined {
    return this.#byId.get(id);
  }

  turnOf(entry: Entry): TurnNode | undefined {
    return this.#byEntry.get(entry);
  }

  /** Every turn. A parent comes before its children, and alternatives come in their order. */
  outline(): TurnOutline[] {
    return this.#walk().map(([{ id, role, details, entries }, parent]) => {
      return { id, parentId: parent?.id ?? null, role, details, entries };
    });
  }

  /** Adds an entry to the last turn, or begins a new turn with it. */
  append(entry: Entry, details: TurnDetails): TurnNode {
    const last = this.#path.at(-1);
    const continuesReply = last?.role === 'assistant' && !isUserMessage(entry);
    const turn = continuesReply ? last : this.#createTurn(entry.key, roleOf(entry), details);
    if (turn !== last) {
      this.#link(last, turn.fork);
      this.#path.push(turn);
    }
    turn.entries.push(entry);
    this.#byEntry.set(entry, turn);
    return turn;
  }

  /** Begins a reply that has no entries yet, at the end of the path. */
  appendEmptyReply(id: string): void {
    this.#link(this.#path.at(-1), this.#createTurn(id, 'assistant', {}).fork);
    this.#reindex();
  }

  /** Makes these entries the path. A turn that keeps its place also keeps its id, details and alternatives. */
  replacePath(entries: readonly Entry[]): void {
    const path: Node[] = [];
    const placed = new Set<Node>();
    const place = (turn: Node, group: Entry[]): void => {
      turn.entries = group;
      placed.add(turn);
      path.push(turn);
    };
    const formerReply = (): Node | undefined => {
      const reply = path.at(-1)?.next?.selected;
      return reply?.role === 'assistant' && !placed.has(reply) ? reply : undefined;
    };
    // A reply that has no entries still holds the place of its alternatives, and the id of its server thread.
    const keepEmptyReply = (): void => {
      const reply = formerReply();
      if (reply && (reply.alternatives.length > 1 || reply.details.wireThreadId)) place(reply, []);
    };

    for (const group of splitIntoTurns(entries)) {
      const first = group[0]!;
      if (isUserMessage(first)) keepEmptyReply();
      let turn = group.map((entry) => this.#byEntry.get(entry)).find((known) => known && !placed.has(known));
      if (!isUserMessage(first)) turn ??= formerReply();
      place(turn ?? this.#createTurn(first.key, roleOf(first), {}), group);
    }
    keepEmptyReply();

    path.forEach((turn, index) => this.#link(path[index - 1], turn.fork));
    this.#link(path.at(-1), undefined);
    this.#reindex();
  }

  /** Adds a turn beside another, and selects it. */
  addAlternative(beside: TurnNode, id: string, entries: Entry[], details: TurnDetails): void {
    const { fork } = this.#node(beside);
    const turn = this.#createTurn(id, beside.role, details);
    turn.entries = entries;
    turn.fork = fork;
    fork.turns.push(turn);
    fork.selected = turn;
    this.#reindex();
  }

  /** Selects each of these turns among its alternatives. Ids that are not known are passed over. */
  select(ids: readonly string[]): void {
    for (const id of ids) {
      const node = this.#byId.get(id);
      if (node) node.fork.selected = node;
    }
    this.#reindex();
  }

  /** Removes a turn and all that follows it. If it was selected, the alternative before it takes its place. */
  remove(turn: TurnNode): void {
    const node = this.#node(turn);
    const { fork } = node;
    const index = fork.turns.indexOf(node);
    fork.turns.splice(index, 1);
    if (fork.selected === node) fork.selected = fork.turns[Math.max(0, index - 1)];
    this.#reindex();
  }

  setDetails(turn: TurnNode, details: TurnDetails): void {
    this.#node(turn).details = details;
  }

  /** The ids of the selected turns, wherever in the tree there is a choice. */
  get selection(): string[] {
    const turns = [...this.#byId.values()];
    return turns
      .filter((turn) => turn.fork.turns.length > 1 && turn.fork.selected === turn)
      .map(({ id }) => id);
  }

  /**
   * Rebuilds the tree from an outline, in which alternatives are in their order. In each place it selects the
   * turn that comes first in `preferred`, or else the newest. A turn that the root does not lead to is left out.
   */
  load(outline: readonly TurnOutline[], preferred: readonly string[]): void {
    const forks = new Map<string | null, Fork>();
    const turns = outline.map(({ id, parentId, role, details, entries }) => {
      const turn = this.#byId.get(id) ?? new Node(id, role);
      turn.details = details;
      turn.entries = [...entries];
      const fork = forks.get(parentId);
      fork?.turns.push(turn);
      turn.fork = fork ?? { turns: [turn] };
      turn.fork.selected = turn;
      forks.set(parentId, turn.fork);
      return turn;
    });
    for (const turn of turns) turn.next = forks.get(turn.id);
    this.#root = forks.get(null);

    const contested = turns.filter((turn) => turn.fork.turns.length > 1);
    const byId = new Map(contested.map((turn) => [turn.id, turn]));
    for (const id of [...preferred].reverse()) {
      const turn = byId.get(id);
      if (turn) turn.fork.selected = turn;
    }
    this.#reindex();
  }

  #node(turn: TurnNode): Node {
    return this.#byId.get(turn.id)!;
  }

  /** The id follows from the first entry, so that every tab and every replay gives the turn the same one. */
  #createTurn(wantedId: string, role: TurnNode['role'], details: TurnDetails): Node {
    const id = freeId(wantedId, (candidate) => this.#byId.has(candidate));
    const turn = new Node(id, role);
    turn.details = details;
    this.#byId.set(id, turn);
    return turn;
  }

  #link(parent: Node | undefined, fork: Fork | undefined): void {
    if (parent) parent.next = fork;
    else this.#root = fork;
  }

  /** Every turn with its parent. A long thread is a deep tree, so this does not recurse. */
  #walk(): [turn: Node, parent?: Node][] {
    const visits: [Node, Node?][] = (this.#root?.turns ?? []).map((turn) => [turn]);
    for (const [parent] of visits) {
      for (const turn of parent.next?.turns ?? []) visits.push([turn, parent]);
    }
    return visits;
  }

  #reindex(): void {
    this.#byId.clear();
    this.#byEntry = new Map();
    for (const [turn] of this.#walk()) {
      this.#byId.set(turn.id, turn);
      for (const entry of turn.entries) this.#byEntry.set(entry, turn);
    }
    this.#path = [];
    for (let turn = this.#root?.selected; turn; turn = turn.next?.selected) this.#path.push(turn);
  }
}
