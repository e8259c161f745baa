// The files and sources of a reply. They reach the transcript as activities, but are not drawn as cards.
import { FILE_ACTIVITY, SOURCE_ACTIVITY } from '../../protocol/extensions.js';
import { defined, nonEmpty } from '../../util/json.js';
import { readPart } from '../../protocol/read-fields.js';
import type { Activity } from '../transcript/activity.js';
import type { Entry } from '../transcript/entries.js';
import type { FilePart, Source } from './types.js';

export function isFileOrSource({ activityType }: Activity): boolean {
  return activityType === FILE_ACTIVITY || activityType === SOURCE_ACTIVITY;
}

/** The part that a file is drawn as. A source has none. */
export function replyFileParts({ key, envelope, activityType, content }: Activity): FilePart[] {
  const file = activityType === FILE_ACTIVITY ? readPart(content) : undefined;
  return file && file.type !== 'text' ? [{ type: 'file', key, messageId: envelope.id, file }] : [];
}

/** Each source once, in the order in which they were first named. */
export function sourcesOf(entries: readonly Entry[]): Source[] {
  const sources = new Map<string | undefined, Source>();
  for (const entry of entries) {
    if (entry.kind !== 'activity' || entry.activityType !== SOURCE_ACTIVITY) continue;
    const source = defined({ title: nonEmpty(entry.content.title), url: nonEmpty(entry.content.url) });
    const key = source.url ?? source.title;
    if (key) sources.set(key, { ...source, ...sources.get(key) });
  }
  return [...sources.values()];
}
