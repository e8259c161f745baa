import { isObject, type JsonObject, nonEmpty, share } from '../../util/json.js';
import { messageOf } from '../../protocol/problems.js';
import type { AgentEvent } from '../../protocol/types.js';
import { Activity } from '../thread/entries.js';
import type { RunContext } from './context.js';
import { patcher } from '../on-demand.js';
import { objectOr, readDetails, readId } from './read-messages.js';

/** Reads the shared state, the activities and the encrypted values of one run into the thread. */
export class DataReader {
  readonly #live = new Set<Activity>();

  constructor(private readonly run: RunContext) {}

  stateSnapshot(snapshot: unknown): void {
    const { thread, warn } = this.run;
    if (snapshot === undefined) warn('malformed-event', 'STATE_SNAPSHOT came without a snapshot.');
    else thread.state = share(thread.state, snapshot as JsonObject);
  }

  stateDelta({ delta }: AgentEvent): void {
    const { thread } = this.run;
    thread.state = this.#patched(thread.state, delta, 'the state');
  }

  activitySnapshot(event: AgentEvent): void {
    const { thread } = this.run;
    const id = readId(event.messageId) ?? this.run.inventId(event);
    let activity = this.#find(id);
    if (activity && event.replace === false && !thread.isAhead(activity)) return;
    if (!activity || thread.isAhead(activity)) this.run.cards++;
    activity ??= thread.add(thread.create(Activity, { id, role: 'activity', ...readDetails(event) }));
    thread.reach(activity);
    this.#live.add(activity);
    const content = share(activity.content, objectOr(event.content) ?? {});
    activity.assign({ activityType: nonEmpty(event.activityType) ?? '', content, live: true });
  }

  activityDelta({ messageId, patch }: AgentEvent): void {
    const activity = this.#find(readId(messageId) ?? '');
    if (!activity)
      return this.run.warn('missing-start', `ACTIVITY_DELTA came for ${messageId}, which is not known.`);
    this.#live.add(activity);
    const content = this.#patched(activity.content, patch, `the activity ${messageId}`);
    activity.assign({ content: isObject(content) ? content : activity.content, live: true });
  }

  encryptedValue(event: AgentEvent): void {
    const { thread, warn } = this.run;
    const id = readId(event.entityId) ?? '';
    const { encryptedValue } = readDetails(event);
    const entry = event.subtype === 'tool-call' ? thread.call(id) : thread.partsOf(id)[0];
    if (!entry || !encryptedValue) warn('wrong-id', `An encrypted value came for ${id}, which is not known.`);
    else if (entry.kind === 'call' && event.subtype === 'tool-call')
      entry.assign({ extras: { ...entry.extras, encryptedValue } });
    else entry.assign({ envelope: { ...entry.envelope, encryptedValue } });
  }

  close(): void {
    for (const activity of this.#live) activity.assign({ live: false });
  }

  #find(id: string): Activity | undefined {
    return this.run.thread.partsOf(id).find((entry) => entry.kind === 'activity');
  }

  #patched(document: JsonObject, patch: unknown, what: string): JsonObject {
    try {
      return patcher.value!(document, patch) ?? document;
    } catch (error) {
      this.run.warn('patch-failed', `A patch to ${what} was skipped: ${messageOf(error)}.`);
      return document;
    }
  }
}
