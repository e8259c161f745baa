import type { JsonObject } from '../../util/json.js';
import type { Message } from '../../protocol/types.js';
import { Observable } from '../../util/observable.js';

/** A message's fields other than its content and its calls. */
export interface Envelope {
  id: string;
  /** An interrupt is no message, but it has a place among them. */
  role: Exclude<Message['role'], 'tool'> | 'interrupt';
  name?: string;
  metadata?: JsonObject;
  encryptedValue?: string;
  subagentRunId?: string;
}

/**
 * One row of the transcript. It wakes only its own listeners, with the appended text when that is
 * all that changed, so that neither a delta nor its drawing has to look at what came before.
 */
export abstract class BaseEntry extends Observable<string | undefined> {
  /** A snapshot left it out: it is still shown, but never sent or run. */
  omitted = false;

  constructor(
    /** Names the row for life. The id of its message may change. */
    readonly key: string,
    /** The message that it is part of. Several entries may belong to one. */
    public envelope: Envelope,
  ) {
    super();
  }

  /** Sets fields, and tells the listeners if that changed anything. */
  assign(fields: Partial<this>): void {
    for (const name in fields)
      if (this[name] !== fields[name]) return Object.assign(this, fields).notify(undefined);
  }
}
