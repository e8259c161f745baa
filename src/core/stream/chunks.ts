import type { AgentEvent } from '../../protocol/types.js';
import { readId } from './read-messages.js';

/** Events that may come in the middle of a stream of chunks without ending it. */
const TRANSPARENT = /^(ACTIVITY_|RAW$|REASONING_ENCRYPTED_VALUE$|SUBAGENT_STARTED$)/;

interface Open {
  /** `TEXT_MESSAGE`, `REASONING_MESSAGE` or `TOOL_CALL`. */
  family: string;
  id: string;
  agent: unknown;
  lastDelta?: unknown;
}

const idField = (family: string): string => (family === 'TOOL_CALL' ? 'toolCallId' : 'messageId');

/** Spells chunk events out as the start, content and end events that they stand for. */
export class ChunkExpander {
  /** The most recently written comes last. */
  #open: Open[] = [];
  readonly #started = new Set<string>();

  constructor(
    private readonly emit: (event: AgentEvent) => void,
    private readonly inventId: (event: AgentEvent) => string,
  ) {}

  take(event: AgentEvent): void {
    const { type, subagentRunId: agent, delta } = event;
    if (!/^(TEXT_MESSAGE|REASONING_MESSAGE|TOOL_CALL)_CHUNK$/.test(type)) {
      if (this.#open.length && !TRANSPARENT.test(type))
        this.#end((open) => type.startsWith('RUN_') || open.agent === agent);
      return this.emit(event);
    }

    const family = type.slice(0, -'_CHUNK'.length);
    const field = idField(family);
    const id =
      readId(event[field]) ??
      this.#open.findLast((open) => open.family === family && open.agent === agent)?.id ??
      this.inventId(event);
    const isThis = (open: Open): boolean => open.family === family && open.id === id;
    // Parallel calls may take turns, so another call's chunk ends a call only if that looks whole.
    const unfinished = (open: Open): boolean =>
      family === 'TOOL_CALL' && open.family === family && !/}\s*$/.test(String(open.lastDelta));
    this.#end((open) => open.agent === agent && !isThis(open) && !unfinished(open));

    const known = this.#open.some(isThis) || (family === 'TOOL_CALL' && this.#started.has(id));
    if (!known) this.emit({ ...event, type: `${family}_START`, [field]: id });
    this.#started.add(id);
    this.#open = [...this.#open.filter((open) => !isThis(open)), { family, id, agent, lastDelta: delta }];
    if (delta)
      this.emit({ ...event, type: family + (family === 'TOOL_CALL' ? '_ARGS' : '_CONTENT'), [field]: id });
  }

  #end(which: (open: Open) => boolean): void {
    const ended = this.#open.filter(which);
    this.#open = this.#open.filter((open) => !ended.includes(open));
    for (const { family, id } of ended) this.emit({ type: `${family}_END`, [idField(family)]: id });
  }
}
