import { defined, reuseUnchanged } from '../../util/json.js';
import { BaseEntry, type BaseEntryData, type Envelope } from './base-entry.js';

export interface SubagentDetails {
  name?: string;
  description?: string;
  /** `suspended` means that its run ended with an interrupt, and `stopped` that its run was stopped or lost. */
  state: 'running' | 'suspended' | 'complete' | 'failed' | 'stopped';
  /** Why it failed. */
  error?: string;
}

export interface SubagentData extends BaseEntryData, SubagentDetails {
  kind: 'subagent';
  runId: string;
}

/**
 * Marks where a sub-agent began, and says how it stands. What it does is in the entries whose envelope names its
 * `runId`. Its own envelope names the sub-agent that started it, if one did.
 */
export class SubagentEntry extends BaseEntry {
  readonly kind = 'subagent';
  #details: SubagentDetails = { state: 'running' };

  constructor(
    key: string,
    envelope: Envelope,
    readonly runId: string,
  ) {
    super(key, envelope);
  }

  get details(): SubagentDetails {
    return this.#details;
  }

  /** Whether the server has said how it ended. */
  get hasEnded(): boolean {
    return this.#details.state === 'complete' || this.#details.state === 'failed';
  }

  /** Changes the given details, and keeps the others. `undefined` clears one. */
  update(fields: Partial<SubagentDetails>): void {
    const details = reuseUnchanged(this.#details, defined({ ...this.#details, ...fields }));
    if (details === this.#details) return;
    this.#details = details;
    this.notify('update');
  }

  toData(): SubagentData {
    return defined({ kind: this.kind, ...this.baseData, runId: this.runId, ...this.#details });
  }

  load(data: SubagentData): void {
    const { name, description, state, error } = data;
    this.loadBaseData(data);
    this.update({ name, description, state, error });
  }
}

/** The id in the envelope of a sub-agent's entry. */
export const subagentEntryId = (runId: string): string => `subagent:${runId}`;
