import { depthMeter, toText } from '../../util/json.js';
import type { AgentEvent } from '../../protocol/types.js';
import { readId } from './read-messages.js';

const CHUNK = /^(TEXT_MESSAGE|REASONING_MESSAGE|TOOL_CALL)_CHUNK$/;
/** Events that do not end a stream of chunks. A run's failure does not either: it cuts the stream off. */
const TRANSPARENT = /^(ACTIVITY_.*|RAW|REASONING_ENCRYPTED_VALUE|SUBAGENT_STARTED|RUN_ERROR)$/;

interface Stream {
  /** `TEXT_MESSAGE`, `REASONING_MESSAGE` or `TOOL_CALL`. */
  family: string;
  id: string;
  /** Each subagent has its own open stream. */
  agent: unknown;
  name?: unknown;
  measure: (text: string) => number;
  /** A call whose arguments are not whole. Parallel calls take turns, so only its result or the run's end ends it. */
  unfinished: boolean;
}

const idField = (family: string): string => (family === 'TOOL_CALL' ? 'toolCallId' : 'messageId');

/** Spells chunk events out as the start, content and end events that they stand for. */
export class ChunkExpander {
  /** The streams that are open. The one that was last written to comes last. */
  readonly #open = new Set<Stream>();

  constructor(
    private readonly emit: (event: AgentEvent) => void,
    private readonly inventId: (event: AgentEvent) => string,
  ) {}

  take(event: AgentEvent): void {
    const { type, subagentRunId: agent, toolCallName: name, delta } = event;
    const family = CHUNK.exec(type)?.[1];
    if (!family) {
      if (!TRANSPARENT.test(type)) {
        const isOver = (open: Stream): boolean => type === 'RUN_FINISHED' || open.id === event.toolCallId;
        this.#end((open) => isOver(open) || (open.agent === agent && !open.unfinished));
      }
      return this.emit(event);
    }

    const field = idField(family);
    const given = readId(event[field]);
    const known = [...this.#open].findLast(
      (open) =>
        open.family === family &&
        (given ? open.id === given : open.agent === agent && (name ?? open.name) === open.name),
    );
    const isCall = family === 'TOOL_CALL';
    const id = known?.id ?? given ?? this.inventId(event);
    const stream = known ?? { family, id, agent, name, measure: depthMeter(), unfinished: isCall };
    this.#open.delete(stream);
    this.#end((open) => open.agent === agent && !open.unfinished);
    this.#open.add(stream);

    if (!known) this.emit({ ...event, type: `${family}_START`, [field]: id });
    if (!delta) return;
    stream.unfinished = isCall && stream.measure(toText(delta)) > 0;
    this.emit({ ...event, type: family + (isCall ? '_ARGS' : '_CONTENT'), [field]: id });
  }

  #end(which: (open: Stream) => boolean): void {
    for (const open of this.#open) {
      if (!which(open)) continue;
      this.#open.delete(open);
      this.emit({ type: `${open.family}_END`, [idField(open.family)]: open.id });
    }
  }
}
