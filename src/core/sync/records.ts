// The stored format, which `docs/stored-format.md` describes. Every later release has to open what this one wrote.
import { readPart } from '../../protocol/read-fields.js';
import { deepEqual, isObject, type JsonObject } from '../../util/json.js';
import { readMessage } from '../ingest/read-messages.js';
import type { EntryData } from '../transcript/entries.js';
import { isStateChange } from '../transcript/state-change.js';
import type { TurnDetails, TurnNode } from '../transcript/turn-tree.js';

export const FORMAT_VERSION = 2;

export interface MetaRecord {
  version: number;
  updatedAt: number;
  /** Made up by the first save. It tells the thread from one that was deleted and had the same id. */
  creationId?: string;
}

export interface TurnRecord extends TurnDetails {
  role: TurnNode['role'];
  /** The id of the turn that this one follows. */
  parent: string | null;
  /** Its place among its alternatives. */
  position: number;
}

export type EntryRecord = EntryData & {
  /** The id of its turn. */
  turn: string;
  /** Its place in that turn. */
  position: number;
};

const TURN_PREFIX = 'turn:';

export const turnKey = (turnId: string): string => TURN_PREFIX + turnId;
export const turnIdOf = (key: string): string => key.slice(TURN_PREFIX.length);
export const isTurnKey = (key: string): boolean => key.startsWith(TURN_PREFIX);
/** The keys of turns and entries have a colon. The other records exist once in a thread, and their keys have none. */
export const isTranscriptKey = (key: string): boolean => key.includes(':');

const isString = (value: unknown): value is string => typeof value === 'string';
const isParts = (value: unknown): boolean => Array.isArray(value) && value.every(readPart);

function isValidTurn({ role, parent, position, stateChanges = [], wireThreadId = '' }: JsonObject): boolean {
  if (!Array.isArray(stateChanges) || !stateChanges.every(isStateChange) || !isString(wireThreadId))
    return false;
  const hasRole = role === 'user' || role === 'assistant';
  return hasRole && (parent === null || isString(parent)) && typeof position === 'number';
}

const isResultOrAbsent = (result: unknown): boolean =>
  result === undefined || (isObject(result) && deepEqual(readMessage(result), result));

function isApprovalOrAbsent(approval: unknown): boolean {
  if (!isObject(approval)) return approval === undefined;
  const { status, message = '', args = {} } = approval;
  return (
    ['open', 'approved', 'granted', 'refused'].includes(status as string) &&
    isString(message) &&
    isObject(args)
  );
}

function isValidCall(record: JsonObject): boolean {
  const { id, name, arguments: text, answer = '', result, provisionalResult, approval } = record;
  const hasValidResults = [result, provisionalResult].every(isResultOrAbsent);
  return [id, name, text, answer].every(isString) && hasValidResults && isApprovalOrAbsent(approval);
}

function isValidSubagent({ runId, state, name = '', description = '', error = '' }: JsonObject): boolean {
  return [runId, state, name, description, error].every(isString);
}

const isSteps = (value: unknown): boolean =>
  Array.isArray(value) &&
  value.every((step) => isObject(step) && isString(step.name) && isString(step.status));

function isValidEntry(record: JsonObject): boolean {
  const { kind, turn, position, message, content, interrupt } = record;
  if (!isString(turn) || typeof position !== 'number' || !isObject(message) || !isString(message.id))
    return false;
  if (kind === 'interrupt') return isObject(interrupt) && isString(interrupt.id) && isString(record.status);
  if (kind === 'subagent') return isValidSubagent(record);
  if (!readMessage(message)) return false;
  if (kind === 'text') return isString(content) || isParts(content);
  if (kind === 'activity') return isString(record.activityType) && isObject(content);
  return kind === 'call' && isValidCall(record);
}

/** A store is outside the chat's control, so every record is checked when it is read. `null` is a removal. */
export function isValidRecord(key: string, value: unknown): boolean {
  if (key === 'state') return value !== undefined && value !== null;
  if (key === 'title' || key === 'draft') return isString(value);
  if (key === 'attachments') return isParts(value);
  if (key === 'selection' || key === 'grants') return Array.isArray(value) && value.every(isString);
  if (!isObject(value)) return value === null && isTranscriptKey(key);
  if (key === 'meta') return typeof value.version === 'number' && typeof value.updatedAt === 'number';
  if (key === 'progress')
    return (
      Array.isArray(value.dropped) && Array.isArray(value.deletedTurns ?? []) && isSteps(value.steps ?? [])
    );
  return isTurnKey(key) ? isValidTurn(value) : isValidEntry(value);
}

/** A stored thread that the chat must not write to, because it would overwrite what it could not read. */
export class UnreadableError extends Error {
  static damaged(key: string): UnreadableError {
    return new UnreadableError(`the stored record "${key}" is damaged.`);
  }
}

/** Why the chat must not write to a thread that it has read, if there is a reason. */
export function findProblem(meta: unknown, damagedKey?: string): Error | undefined {
  const version = isObject(meta) ? Number(meta.version) : FORMAT_VERSION;
  if (version > FORMAT_VERSION)
    return new UnreadableError(`it was stored by a newer release, in format ${version}.`);
  return damagedKey === undefined ? undefined : UnreadableError.damaged(damagedKey);
}
