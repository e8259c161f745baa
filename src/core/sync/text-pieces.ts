import { isObject, type JsonObject } from '../../util/json.js';
import type { Records } from './record-diff.js';
import { isTranscriptKey } from './records.js';

const PIECE_LENGTH = 8192;
const PIECE_PREFIX = 'piece:';

const pieceKey = (entryKey: string, index: number): string => `${PIECE_PREFIX}${index}:${entryKey}`;

/** The field of an entry's record that grows while it streams. */
const growingField = ({ kind }: JsonObject): string => (kind === 'call' ? 'arguments' : 'content');

/** Cuts text into full pieces and a rest. Text that is appended later never changes a full piece. */
function cut(text: string): { pieces: string[]; rest: string } {
  const pieces: string[] = [];
  let start = 0;
  while (text.length - start > PIECE_LENGTH) {
    let end = start + PIECE_LENGTH;
    // Databases refuse half of a surrogate pair.
    if (text.codePointAt(end - 1)! > 0xffff) end++;
    pieces.push(text.slice(start, end));
    start = end;
  }
  return { pieces, rest: text.slice(start) };
}

/**
 * Stores long text in pieces for as long as it streams, so that each save writes only its end. A finished entry is
 * one record again. The rest of the sync sees whole records only.
 */
export class TextPieces {
  /** The pieces that the store holds, by key. */
  readonly #stored = new Map<string, unknown>();

  /** The records to write for these changes. */
  split(changes: Records): Records {
    const records = new Map(changes);
    for (const [key, record] of changes) {
      const pieces = this.#splitRecord(records, key, record);
      for (const [index, piece] of pieces.entries()) {
        if (this.#stored.get(pieceKey(key, index)) !== piece) records.set(pieceKey(key, index), piece);
      }
      for (let index = pieces.length; this.#stored.has(pieceKey(key, index)); index++) {
        records.set(pieceKey(key, index), null);
      }
    }
    return records;
  }

  /** Notes that the store now holds these records. */
  markStored(records: Records): void {
    for (const [key, value] of records) {
      if (!key.startsWith(PIECE_PREFIX)) continue;
      if (value === null) this.#stored.delete(key);
      else this.#stored.set(key, value);
    }
  }

  /** Puts together what a store gave: all of a thread, or with `isPartial` the records that changed. */
  join(records: JsonObject, { isPartial }: { isPartial: boolean }): Records {
    if (!isPartial) this.#stored.clear();
    const keys = Object.keys(records);
    const pieceKeys = keys.filter((key) => key.startsWith(PIECE_PREFIX));
    this.markStored(new Map(pieceKeys.map((key) => [key, records[key]])));
    const joined: Records = new Map();
    for (const key of keys) {
      if (key.startsWith(PIECE_PREFIX)) continue;
      const record = records[key];
      const hasPieces = isTranscriptKey(key) && isObject(record) && 'pieces' in record;
      joined.set(key, hasPieces ? this.#joinRecord(key, record) : record);
    }
    return joined;
  }

  /** Leaves only the end of a long streaming text in its record, and returns the pieces before that. */
  #splitRecord(records: Records, key: string, record: unknown): string[] {
    if (!isTranscriptKey(key) || !isObject(record) || !record.streaming) return [];
    const field = growingField(record);
    const text = record[field];
    if (typeof text !== 'string' || text.length <= PIECE_LENGTH) return [];
    const { pieces, rest } = cut(text);
    records.set(key, { ...record, [field]: rest, pieces: pieces.length });
    return pieces;
  }

  /** Returns nothing if a piece is missing, which makes the record count as damaged. */
  #joinRecord(key: string, { pieces: count, ...record }: JsonObject): JsonObject | undefined {
    const field = growingField(record);
    let text = '';
    for (let index = 0; index < Number(count); index++) {
      const piece = this.#stored.get(pieceKey(key, index));
      if (typeof piece !== 'string') return undefined;
      text += piece;
    }
    const rest = record[field];
    return typeof rest === 'string' ? { ...record, [field]: text + rest } : undefined;
  }
}
