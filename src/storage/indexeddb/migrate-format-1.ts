import { isObject, type JsonObject } from '../../util/json.js';

type Format1Entry = JsonObject & { position: number; message: JsonObject };

const isEntry = (record: [string, unknown]): record is [string, Format1Entry] => {
  const [key, value] = record;
  return (
    key.includes(':') && isObject(value) && typeof value.position === 'number' && isObject(value.message)
  );
};

/**
 * Returns the records that turn a thread of format 1 into format 2. Format 1 has a flat list of entries, and
 * format 2 puts them in turns. It also keeps a draft's text apart from its files. The other records are the same
 * in both, and a damaged one is left as it is.
 *
 * This describes two fixed formats, so it shares no code with the core, whose format will move on.
 */
export function migrateFormat1(records: Record<string, unknown>, updatedAt: number): Record<string, unknown> {
  const migrated: Record<string, unknown> = { meta: { version: 2, updatedAt } };
  if (isObject(records.draft) && typeof records.draft.text === 'string') {
    migrated.draft = records.draft.text;
    migrated.attachments = records.draft.attachments;
  }
  const entries = Object.entries(records).filter(isEntry);
  entries.sort(([, a], [, b]) => a.position - b.position);

  let turn: { id: string; role: string; length: number } | undefined;
  for (const [key, { omitted, ...entry }] of entries) {
    const role = entry.message.role === 'user' ? 'user' : 'assistant';
    if (!turn || role === 'user' || turn.role === 'user') {
      migrated[`turn:${key}`] = { role, parent: turn?.id ?? null, position: 0 };
      turn = { id: key, role, length: 0 };
    }
    migrated[key] = { ...entry, displayOnly: !!omitted, turn: turn.id, position: turn.length };
    turn.length++;
  }
  return migrated;
}
