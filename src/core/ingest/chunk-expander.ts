import { readId } from '../../protocol/read-fields.js';
import type { AgentEvent } from '../../protocol/types.js';
import { depthMeter, toText } from '../../util/json.js';

const CHUNK = /^(TEXT_MESSAGE|REASONING_MESSAGE|TOOL_CALL)_CHUNK$/;
/** Events that do not end a series of chunks. A run's failure is among them, because it cuts the series off. */
const PASSES_THROUGH = /^(ACTIVITY_.*|RAW|REASONING_ENCRYPTED_VALUE|SUBAGENT_STARTED|RUN_ERROR)$/;

/** The chunks of one message or one call. */
interface Series {
  /** `TEXT_MESSAGE`, `REASONING_MESSAGE` or `TOOL_CALL`. */
  family: string;
  id: string;
  /** Each sub-agent has its own open series. */
  subagentRunId: unknown;
  toolCallName: unknown;
  measureDepth: (text: string) => number;
  /** The arguments are not whole yet. Parallel calls take turns, so only a result or the run's end ends it. */
  unfinished: boolean;
}

const idField = (family: string): string => (family === 'TOOL_CALL' ? 'toolCallId' : 'messageId');

/** Spells chunk events out as the start, content and end events that they stand for. */
export class ChunkExpander {
  /** The series that are open. The one that was last written to comes last. */
  readonly #open = new Set<Series>();

  constructor(
    private readonly emit: (event: AgentEvent) => void,
    private readonly inventId: (event: AgentEvent) => string,
  ) {}

  /** Emits the events that a chunk stands for. Any other event is emitted after the ends that it implies. */
  expand(event: AgentEvent): void {
    const family = CHUNK.exec(event.type)?.[1];
    if (family) {
      this.#expandChunk(event, family);
      return;
    }
    if (this.#open.size && !PASSES_THROUGH.test(event.type)) {
      const isOver = (series: Series): boolean =>
        event.type === 'RUN_FINISHED' || series.id === event.toolCallId;
      this.#end((series) => isOver(series) || this.#isEndedBy(series, event));
    }
    this.emit(event);
  }

  #expandChunk(chunk: AgentEvent, family: string): void {
    const { subagentRunId, toolCallName, delta } = chunk;
    const field = idField(family);
    const isCall = family === 'TOOL_CALL';
    const givenId = readId(chunk[field]);
    const known = this.#continuedBy(chunk, family, givenId);
    const id = known?.id ?? givenId ?? this.inventId(chunk);
    const series = known ?? {
      family,
      id,
      subagentRunId,
      toolCallName,
      measureDepth: depthMeter(),
      unfinished: isCall,
    };

    this.#open.delete(series);
    this.#end((other) => this.#isEndedBy(other, series));
    this.#open.add(series);

    if (!known) this.emit({ ...chunk, type: `${family}_START`, [field]: id });
    if (!delta) return;
    series.unfinished = isCall && series.measureDepth(toText(delta)) > 0;
    this.emit({ ...chunk, type: family + (isCall ? '_ARGS' : '_CONTENT'), [field]: id });
  }

  /** The open series that a chunk belongs to, if any. */
  #continuedBy(chunk: AgentEvent, family: string, givenId: string | undefined): Series | undefined {
    const { subagentRunId, toolCallName } = chunk;
    const ofFamily = [...this.#open].filter((series) => series.family === family);
    if (givenId) return ofFamily.findLast((series) => series.id === givenId);

    const candidates = ofFamily.filter((series) => !toolCallName || toolCallName === series.toolCallName);
    const own = candidates.findLast((series) => series.subagentRunId === subagentRunId);
    // Some servers name the sub-agent only in the first chunk of a series.
    return own ?? (subagentRunId === undefined ? candidates.at(-1) : undefined);
  }

  #isEndedBy(series: Series, next: AgentEvent | Series): boolean {
    return series.subagentRunId === next.subagentRunId && !series.unfinished;
  }

  #end(shouldEnd: (series: Series) => boolean): void {
    for (const series of this.#open) {
      if (!shouldEnd(series)) continue;
      this.#open.delete(series);
      this.emit({ type: `${series.family}_END`, [idField(series.family)]: series.id });
    }
  }
}
