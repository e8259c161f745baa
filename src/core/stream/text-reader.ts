import { isObject, toText } from '../../util/json.js';
import type { AgentEvent } from '../../protocol/types.js';
import type { Envelope } from '../thread/base-entry.js';
import { TextEntry } from '../thread/entries.js';
import { claimId } from './claim-id.js';
import type { RunContext } from './context.js';
import { readDetails, readId } from './read-messages.js';

interface Stretch {
  envelope: Envelope;
  /** Absent for the echo of a user's message, which is not shown twice. */
  entry?: TextEntry;
  open: boolean;
  cardsBefore: number;
}

/** Reads the text, or the reasoning, of one run into the thread, in whatever order its events come. */
export class TextReader {
  readonly #stretches = new Map<string, Stretch>();
  /** The id that an event without one is taken to mean. */
  #latest?: string;

  constructor(
    private readonly run: RunContext,
    private readonly defaultRole: 'assistant' | 'reasoning',
  ) {}

  start(event: AgentEvent): Stretch {
    const { thread, warn } = this.run;
    const given = (this.#latest = readId(event.messageId) ?? this.run.inventId(event));
    const earlier = this.#stretches.get(given);
    if (earlier?.open) {
      warn('reused-id', `The message ${given} was started twice.`);
      return earlier;
    }

    const spoken =
      this.defaultRole === 'assistant' && ['user', 'system', 'developer'].includes(event.role as string);
    const role = spoken ? (event.role as Envelope['role']) : this.defaultRole;
    const id = claimId(this.run, given, role);
    const known = thread.partsOf(id).some((entry) => entry.kind === 'text' && !thread.isAhead(entry));
    if (known) warn('reused-id', `The message id ${id} was used again.`);

    const stretch: Stretch = { envelope: { id, role, ...readDetails(event) }, open: true, cardsBefore: 0 };
    this.#stretches.set(given, stretch);
    if (known && role === 'user') return stretch;
    if (earlier?.envelope.role === role) stretch.entry = earlier.entry;
    this.#open(stretch);
    return stretch;
  }

  content(event: AgentEvent): void {
    const id = this.#idOf(event);
    let stretch = this.#stretches.get(id!);
    if (!stretch) {
      this.run.warn('missing-start', `${event.type} came for a message that was not started.`);
      stretch = this.start(event);
    } else if (!stretch.open) {
      this.run.warn('content-after-end', `${event.type} came after the end of the message ${id}.`);
    }
    const delta = toText(event.delta);
    if (!stretch.entry || !delta) return;
    const overtaken = stretch.cardsBefore !== this.run.cards;
    if (!stretch.open || overtaken || this.run.thread.get(stretch.entry.key) !== stretch.entry)
      this.#open(stretch);
    this.#mergeMetadata(stretch, event);
    stretch.entry.append(delta);
  }

  end(event: AgentEvent): void {
    const stretch = this.#stretches.get(this.#idOf(event)!);
    if (!stretch) return this.run.warn('wrong-id', `${event.type} came for a message that was not started.`);
    this.#mergeMetadata(stretch, event);
    stretch.open = false;
    stretch.entry?.assign({ streaming: false });
  }

  /** Ends whatever the run left open. */
  close(cutOff: boolean): void {
    for (const [id, stretch] of this.#stretches) {
      if (!stretch.open) continue;
      if (!cutOff) this.run.warn('missing-end', `The run finished with the message ${id} still open.`);
      stretch.open = false;
      stretch.entry?.assign({ streaming: false, cutOff });
    }
  }

  /** A replay gives a message's text in fewer stretches than it was stored in. This removes the others. */
  dropSuperseded(): void {
    const { thread } = this.run;
    const stale = [...this.#stretches.values()]
      .flatMap(({ entry }) => (entry ? thread.partsOf(entry.envelope.id) : []))
      .filter((entry) => entry.kind === 'text' && thread.isAhead(entry));
    if (stale.length) thread.remove((entry) => stale.includes(entry));
  }

  #idOf(event: AgentEvent): string | undefined {
    const id = readId(event.messageId);
    if (!id && !event.legacy) this.run.warn('missing-id', `${event.type} came without a messageId.`);
    return id ?? this.#latest;
  }

  /** Gives the stretch an entry at the end of the transcript: the one it has, a stored one, or a new one. */
  #open(stretch: Stretch): void {
    const { thread, cards } = this.run;
    if (!stretch.entry || stretch.entry !== thread.entries.findLast((entry) => !thread.isAhead(entry))) {
      stretch.entry?.assign({ streaming: false });
      const { id, role } = stretch.entry?.envelope ?? stretch.envelope; // It may have been renamed since.
      const envelope = { ...stretch.envelope, id: claimId(this.run, id, role) };
      // A stored entry that a snapshot has renamed still has the key of its first id.
      const stored = [...thread.partsOf(envelope.id), thread.get(`${role}:${id}`)].find(
        (entry): entry is TextEntry => entry?.kind === 'text' && thread.isAhead(entry),
      );
      if (stored) thread.reach(stored);
      stored?.assign({ content: '', cutOff: false });
      stretch.entry = stored ?? thread.add(thread.create(TextEntry, envelope));
    }
    stretch.entry.assign({ streaming: true });
    stretch.open = true;
    stretch.cardsBefore = cards;
  }

  #mergeMetadata({ entry }: Stretch, { metadata }: AgentEvent): void {
    if (!entry || !isObject(metadata)) return;
    // It is not drawn, so it is set without a word: a delta that carries some must still be only a delta.
    entry.envelope = { ...entry.envelope, metadata: { ...entry.envelope.metadata, ...metadata } };
  }
}
