import { messageOf } from '../../protocol/problems.js';
import { readId, readObject } from '../../protocol/read-fields.js';
import type { AgentEvent } from '../../protocol/types.js';
import { isObject, type JsonObject, nonEmpty, reuseUnchanged } from '../../util/json.js';
import type { Activity } from '../transcript/activity.js';
import { applyPatch } from './patch.js';
import type { ReadContext } from './read-context.js';
import { readDetails } from './read-messages.js';

/** Reads the shared state, the activities and the encrypted values of one run into the thread. */
export class DataReader {
  readonly #liveActivities = new Set<Activity>();

  constructor(private readonly context: ReadContext) {}

  stateSnapshot(snapshot: unknown): void {
    const { context } = this;
    if (snapshot === undefined) context.warn('malformed-event', 'STATE_SNAPSHOT came without a snapshot.');
    else context.setAgentState(reuseUnchanged(context.thread.state, snapshot as JsonObject));
  }

  stateDelta({ delta }: AgentEvent): void {
    const { context } = this;
    context.setAgentState(this.#patched(context.thread.state, delta, 'the state'));
  }

  activitySnapshot(event: AgentEvent): void {
    const { context } = this;
    const id = readId(event.messageId) ?? context.inventId(event);
    const known = this.#findActivity(id);
    if (known && event.replace === false) return;

    const activity =
      known ?? context.transcript.createActivity({ id, role: 'activity', ...readDetails(event) });
    const metadata = readObject(event.metadata);
    if (known && metadata) known.updateEnvelope({ metadata: { ...known.envelope.metadata, ...metadata } });
    this.#markLive(activity);
    activity.setContent(nonEmpty(event.activityType) ?? '', readObject(event.content) ?? {});
    if (!known) context.append(activity);
  }

  activityDelta({ messageId, patch }: AgentEvent): void {
    const activity = this.#findActivity(readId(messageId) ?? '');
    if (!activity) {
      this.context.warn('missing-start', `ACTIVITY_DELTA came for ${messageId}, which is not known.`);
      return;
    }
    this.#markLive(activity);
    const content = this.#patched(activity.content, patch, `the activity ${messageId}`);
    if (isObject(content)) activity.setContent(activity.activityType, content);
  }

  encryptedValue(event: AgentEvent): void {
    const { transcript, warn } = this.context;
    const id = readId(event.entityId) ?? '';
    const { encryptedValue } = readDetails(event);
    const isForCall = event.subtype === 'tool-call';
    const entry = isForCall ? transcript.call(id) : transcript.entriesOf(id)[0];
    if (!entry && encryptedValue && this.#encryptResult(id, encryptedValue)) return;
    if (!entry || !encryptedValue) warn('wrong-id', `An encrypted value came for ${id}, which is not known.`);
    else if (isForCall && entry.kind === 'call') entry.updateExtras({ encryptedValue });
    else entry.updateEnvelope({ encryptedValue });
  }

  close(): void {
    this.context.stateRecorder.close();
    for (const activity of this.#liveActivities) activity.setLive(false);
  }

  /** A tool message is kept in its call. Returns whether there is one with this id. */
  #encryptResult(messageId: string, encryptedValue: string): boolean {
    const calls = this.context.transcript.entries.filter((entry) => entry.kind === 'call');
    const call = calls.findLast(({ result }) => result?.id === messageId);
    call?.setResult({ ...call.result!, encryptedValue });
    return !!call;
  }

  #markLive(activity: Activity): void {
    this.#liveActivities.add(activity);
    activity.setLive(true);
  }

  #findActivity(id: string): Activity | undefined {
    return this.context.transcript.entriesOf(id).find((entry) => entry.kind === 'activity');
  }

  #patched(document: JsonObject, patch: unknown, what: string): JsonObject {
    const { warn } = this.context;
    const repairs: string[] = [];
    try {
      const patched = applyPatch(document, patch, (repair) => repairs.push(repair));
      if (repairs.length) warn('patch-repaired', `A patch to ${what} was repaired: ${repairs.join('; ')}.`);
      return patched === undefined ? document : (patched as JsonObject);
    } catch (error) {
      warn('patch-failed', `A patch to ${what} was skipped: ${messageOf(error)}.`);
      return document;
    }
  }
}
