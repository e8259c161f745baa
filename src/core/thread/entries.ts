import type { JsonObject } from '../../util/json.js';
import type { Interrupt } from '../../protocol/types.js';
import type { MessageContent } from '../props.js';
import { BaseEntry } from './base-entry.js';
import type { ToolCall } from './tool-call.js';

/** Text from anyone, or reasoning. A message whose id is used again later has one of these for each stretch. */
export class TextEntry extends BaseEntry {
  readonly kind = 'text';
  /** Only a user's message can have parts. */
  content: MessageContent = '';
  streaming = false;
  /** Its run failed, or was stopped, before its end. */
  cutOff = false;

  append(delta: string): void {
    this.content += delta;
    this.notify(delta);
  }
}

/** Structured content that is only for display. */
export class Activity extends BaseEntry {
  readonly kind = 'activity';
  activityType = '';
  content: JsonObject = {};
  /** Its run is still going, so more may come. */
  live = false;
}

/** LangGraph's older form of interrupt. It is answered through `forwardedProps`, and cannot be cancelled. */
export const LEGACY_INTERRUPT = 'on_interrupt';

/** A question that the server stopped its run to ask. */
export class InterruptEntry extends BaseEntry {
  readonly kind = 'interrupt';
  interrupt!: Interrupt;
  status: 'open' | 'resolved' | 'cancelled' = 'open';
  payload?: unknown;
  /** How far the answer got: `refused` if the server saw it and the run failed, so that only Retry repeats it. */
  delivery: 'unsent' | 'refused' | 'sent' = 'unsent';

  get legacy(): boolean {
    return this.interrupt.reason === LEGACY_INTERRUPT;
  }

  get expired(): boolean {
    return Date.parse(this.interrupt.expiresAt ?? '') <= Date.now();
  }
}

export type Entry = TextEntry | ToolCall | Activity | InterruptEntry;

export { textOf, toParts } from '../content.js';

export const isUserMessage = (entry: Entry): entry is TextEntry & { envelope: { role: 'user' } } =>
  entry.envelope.role === 'user';
