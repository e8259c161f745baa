import type { Cards } from '../cards.js';
import type { Session } from '../run/session.js';
import { type Entry, isUserMessage, textOf, toParts } from '../thread/entries.js';
import type { Rating, TextPart, ReasoningPart, Turn, TurnPart } from './types.js';

const same = (a: object, b: object): boolean =>
  Object.keys({ ...a, ...b }).every((key) => a[key as never] === b[key as never]);
const BRANCH = { index: 0, count: 1 };

/** Groups the entries of a thread into turns. */
export class ViewModel {
  readonly ratings = new Map<string, Rating | undefined>();
  readonly entriesOf = new Map<string, Entry[]>();
  readonly turnOfEntry = new WeakMap<Entry, string>();
  readonly #parts = new WeakMap<Entry, TurnPart[]>();
  readonly #turns = new Map<string, Turn>();
  #list: readonly Turn[] = [];

  constructor(
    private readonly cards: Cards,
    private readonly session: () => Session,
  ) {}

  get turns(): readonly Turn[] {
    this.entriesOf.clear();
    let id = '';
    let afterUser = true;
    for (const entry of this.session().thread.entries) {
      if (/system|developer/.test(entry.envelope.role)) continue;
      if (afterUser || isUserMessage(entry)) {
        id = entry.key;
        this.entriesOf.set(id, []);
      }
      afterUser = isUserMessage(entry);
      this.entriesOf.get(id)!.push(entry);
      this.turnOfEntry.set(entry, id);
    }
    const list = [...this.entriesOf.keys()].map((each) => this.turn(each)!);
    if (!same(list, this.#list)) this.#list = list;
    return this.#list;
  }

  turn(id: string): Turn | undefined {
    const entries = this.entriesOf.get(id);
    if (!entries) return undefined;
    const { thread, status } = this.session();
    const before = this.#turns.get(id);
    const parts = entries.flatMap((entry) => this.#partsOf(entry));
    const role = isUserMessage(entries[0]!) ? 'user' : 'assistant';
    const turn: Turn = {
      id,
      role,
      parts: before && same(before.parts, parts) ? before.parts : parts,
      text: parts.flatMap((part) => (part.type === 'text' ? part.text : [])).join('\n\n'),
      streaming: role === 'assistant' && status === 'running' && entries.at(-1) === thread.entries.at(-1),
      interrupted: parts.some((part) => 'interrupted' in part && part.interrupted),
      rating: this.ratings.get(id),
      branch: BRANCH,
    };
    this.#turns.set(id, before && same(before, turn) ? before : turn);
    return this.#turns.get(id);
  }

  #partsOf(entry: Entry): TurnPart[] {
    const before = this.#parts.get(entry) ?? [];
    const parts = this.#build(entry).map((part, i) =>
      before[i] && same(before[i], part) ? before[i] : part,
    );
    this.#parts.set(entry, parts);
    return parts;
  }

  #build(entry: Entry): TurnPart[] {
    const { key } = entry;
    const { id: messageId, role } = entry.envelope;
    if (entry.kind === 'text') {
      const text = textOf(entry.content);
      const parts: TurnPart[] = toParts(entry.content).flatMap((file, i) =>
        file.type === 'text' ? [] : { type: 'file' as const, key: `${key}#${i}`, messageId, file },
      );
      const type = role === 'reasoning' ? 'reasoning' : 'text';
      parts.push({ type, key, messageId, text, streaming: entry.streaming, interrupted: entry.cutOff });
      return text ? parts : parts.slice(0, -1);
    }
    const props = this.cards.of(entry).props as never as object;
    if (entry.kind === 'activity')
      return [{ ...props, type: 'activity', key, streaming: entry.live } as never];
    if (entry.kind === 'interrupt')
      return [{ ...props, type: 'interrupt', key, status: entry.status, payload: entry.payload } as never];
    const waiting = ['asking', 'interrupted', 'queued'].includes(entry.phase);
    return [{ ...props, type: 'toolCall', key, messageId, argumentsText: entry.arguments, waiting } as never];
  }
}

export type Written = TextPart | ReasoningPart;
