// Some models write their reasoning into the reply, between `<think>` tags. It is shown as reasoning.
// Only the view is affected: the message keeps its text, and goes back to the agent as it came.
import { textSince, type TextVersion } from '../../util/text-version.js';
import { TextEntry } from '../transcript/text-entry.js';

const OPENING = '<think>';
const CLOSING = '</think>';

/** Where the splitter is in a reply. In a `plain` one, which does not start with the tag, it has nothing to do. */
type Phase = 'opening' | 'plain' | 'reasoning' | 'gap' | 'answer';

/** How many characters at the end of a text could be the beginning of the closing tag. */
function partialClosingLength(text: string): number {
  const tail = text.slice(1 - CLOSING.length);
  const start = tail.lastIndexOf('<');
  return start >= 0 && CLOSING.startsWith(tail.slice(start)) ? tail.length - start : 0;
}

/** Splits one reply as it grows. It reads each character once. */
class Splitter {
  readonly reasoning: TextEntry;
  readonly answer: TextEntry;
  version: TextVersion = {};
  #phase: Phase = 'opening';
  /** Text that may turn out to be a tag. */
  #held = '';

  constructor({ key, envelope }: TextEntry) {
    this.reasoning = new TextEntry(`${key}#think`, { ...envelope, role: 'reasoning' });
    this.answer = new TextEntry(key, envelope);
  }

  get phase(): Phase {
    return this.#phase;
  }

  write(delta: string): void {
    this.#held += delta;
    if (this.#phase === 'opening') this.#readOpening();
    if (this.#phase === 'reasoning') this.#readReasoning();
    if (this.#phase === 'gap') this.#skipGap();
    if (this.#phase === 'answer') this.answer.append(this.#take(this.#held.length));
    if (this.#phase === 'plain') this.#held = '';
  }

  #readOpening(): void {
    this.#held = this.#held.trimStart();
    if (this.#held.startsWith(OPENING)) {
      this.#take(OPENING.length);
      this.#phase = 'reasoning';
    } else if (!OPENING.startsWith(this.#held)) {
      this.#phase = 'plain';
    }
  }

  #readReasoning(): void {
    if (!this.reasoning.content) this.#held = this.#held.trimStart();
    const end = this.#held.indexOf(CLOSING);
    const length = end < 0 ? this.#held.length - partialClosingLength(this.#held) : end;
    this.reasoning.append(this.#take(length));
    if (end < 0) return;
    this.#take(CLOSING.length);
    this.#phase = 'gap';
  }

  #skipGap(): void {
    this.#held = this.#held.trimStart();
    if (this.#held) this.#phase = 'answer';
  }

  #take(length: number): string {
    const text = this.#held.slice(0, length);
    this.#held = this.#held.slice(length);
    return text;
  }
}

const splitters = new WeakMap<TextEntry, Splitter>();

function updatedSplitter(entry: TextEntry, content: string): Splitter {
  const known = splitters.get(entry);
  const appended = known && textSince(known.version, entry.version);
  const splitter = known && appended !== undefined ? known : new Splitter(entry);
  splitter.write(appended ?? content);
  splitter.version = entry.version;
  splitters.set(entry, splitter);
  return splitter;
}

/** The texts to show for an entry: the entry itself, or its reasoning and its answer. */
export function splitThinkTags(entry: TextEntry): TextEntry[] {
  const { content, envelope, streaming, cutOff } = entry;
  if (envelope.role !== 'assistant' || typeof content !== 'string') return [entry];
  // Most texts are history without the tag, and need no splitter.
  if (!streaming && !splitters.has(entry) && !content.trimStart().startsWith(OPENING)) return [entry];
  const { phase, reasoning, answer } = updatedSplitter(entry, content);
  if (phase === 'plain') return [entry];
  if (phase === 'opening') return streaming ? [] : [entry];

  const current = phase === 'reasoning' ? reasoning : answer;
  if (current === answer) reasoning.endStreaming();
  if (streaming) current.startStreaming();
  else current.endStreaming({ cutOff });
  // A snapshot may have renamed the message.
  for (const text of [reasoning, answer]) text.updateEnvelope({ id: envelope.id });
  return [reasoning, answer];
}
