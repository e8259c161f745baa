import { defined, toText } from '../../util/json.js';
import { type Origin, toMetadata } from './origin.js';
import type { ResponseState } from './response.js';
import type { Chunk, UIPart } from './types.js';

const EVENTS = {
  text: {
    role: 'assistant',
    start: 'TEXT_MESSAGE_START',
    content: 'TEXT_MESSAGE_CONTENT',
    end: 'TEXT_MESSAGE_END',
  },
  reasoning: {
    role: 'reasoning',
    start: 'REASONING_MESSAGE_START',
    content: 'REASONING_MESSAGE_CONTENT',
    end: 'REASONING_MESSAGE_END',
  },
};

interface OpenPart {
  messageId: string;
  origin: Origin;
  part: UIPart;
}

/** Translates the text parts, or the reasoning parts, of a response. Each becomes a message of its own. */
export class TextTranslator {
  /** By the id that the SDK gave them. */
  readonly #open = new Map<unknown, OpenPart>();
  readonly #events: (typeof EVENTS)['text'];

  constructor(
    private readonly response: ResponseState,
    private readonly kind: keyof typeof EVENTS,
  ) {
    this.#events = EVENTS[kind];
  }

  start(chunk: Chunk): OpenPart {
    this.#close(chunk.id);
    const id = this.kind === 'reasoning' ? toText(chunk.id) : undefined;
    const part = defined({ type: this.kind, id, providerMetadata: chunk.providerMetadata ?? undefined });
    const open = { messageId: this.response.nextId(), origin: this.response.origin(part), part };
    this.#open.set(chunk.id, open);
    const { start, role } = this.#events;
    this.response.emit({ type: start, messageId: open.messageId, role, metadata: toMetadata(open.origin) });
    return open;
  }

  delta(chunk: Chunk): void {
    const open = this.#open.get(chunk.id) ?? this.start(chunk);
    this.#note(open, chunk);
    if (!chunk.delta) return;
    this.response.emit({ type: this.#events.content, messageId: open.messageId, delta: chunk.delta });
  }

  end(chunk: Chunk): void {
    const open = this.#open.get(chunk.id);
    if (open) this.#note(open, chunk);
    this.#close(chunk.id);
  }

  /** Ends the parts that are still open. The SDK's own client does not ask for their ends. */
  closeAll(): void {
    for (const id of this.#open.keys()) this.#close(id);
  }

  /** Any chunk of a part may bring provider metadata, such as a signature. The last one counts. */
  #note(open: OpenPart, { providerMetadata, citations }: Chunk): void {
    if (providerMetadata) open.part = { ...open.part, providerMetadata };
    if (citations) open.part = { ...open.part, citations };
  }

  #close(id: unknown): void {
    const open = this.#open.get(id);
    if (!open) return;
    this.#open.delete(id);
    const metadata = toMetadata({ ...open.origin, part: open.part });
    this.response.emit({ type: this.#events.end, messageId: open.messageId, metadata });
  }
}
