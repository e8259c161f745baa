import { defined, type JsonObject, reuseUnchanged } from '../../util/json.js';
import { BaseEntry, type BaseEntryData } from './base-entry.js';

export interface ActivityData extends BaseEntryData {
  kind: 'activity';
  activityType: string;
  content: JsonObject;
  live: boolean;
}

/** Structured content that is only for display. */
export class Activity extends BaseEntry {
  readonly kind = 'activity';
  #activityType = '';
  #content: JsonObject = {};
  #live = false;

  get activityType(): string {
    return this.#activityType;
  }

  get content(): JsonObject {
    return this.#content;
  }

  /** True while its run is going, so that more may come. */
  get live(): boolean {
    return this.#live;
  }

  /** The parts of the content that did not change keep their identity. */
  setContent(activityType: string, given: JsonObject): void {
    const content = reuseUnchanged(this.#content, given);
    if (activityType === this.#activityType && content === this.#content) return;
    this.#activityType = activityType;
    this.#content = content;
    this.notify('update');
  }

  setLive(live: boolean): void {
    if (live === this.#live) return;
    this.#live = live;
    this.notify('update');
  }

  toData(): ActivityData {
    const { kind, activityType, content, live } = this;
    return defined({ kind, ...this.baseData, activityType, content, live });
  }

  load(data: ActivityData): void {
    this.loadBaseData(data);
    this.setLive(!!data.live);
    this.setContent(data.activityType, data.content);
  }
}
