import { immutableJSONPatch, type JSONPatchOperation, parseJSONPointer } from 'immutable-json-patch';
import {
  deepEqual,
  isObject,
  isTooDeep,
  type JsonObject,
  MAX_DEPTH,
  MAX_SIZE,
  reuseUnchanged,
  toText,
} from '../../util/json.js';

interface Operation {
  op: JSONPatchOperation['op'];
  path: string;
  from: string;
  value?: unknown;
}

const OPERATIONS: unknown[] = ['add', 'remove', 'replace', 'move', 'copy', 'test'];

/**
 * Returns the value that a pointer points at. It throws if there is none, unless `adding` is set and one could
 * be added there. It never follows a step to a prototype.
 */
function valueAt(document: unknown, pointer: string, adding = false): unknown {
  const missing = (): Error => new Error(`there is no ${pointer}`);
  if (!/^(\/|$)/.test(pointer)) throw missing();
  return parseJSONPointer(pointer).reduce((container, step, i, steps) => {
    const isNew = adding && i === steps.length - 1;
    const fits = Array.isArray(container)
      ? (isNew && step === '-') ||
        (/^(0|[1-9]\d*)$/.test(step) && Number(step) < container.length + (isNew ? 1 : 0))
      : isObject(container) && (isNew || Object.hasOwn(container, step));
    if (!fits || step === '__proto__') throw missing();
    // The library takes such an object for an instance of a class, and would skip the operation in silence.
    if (Object.hasOwn(container as object, 'constructor'))
      throw new Error(`${pointer} is beside a "constructor"`);
    return (container as JsonObject)[step];
  }, document);
}

/** The object that a pointer names a key of, and that key. It is `undefined` for an array's item or the root. */
function memberAt(document: unknown, pointer: string): { object: JsonObject; key: string } | undefined {
  const key = parseJSONPointer(pointer).at(-1);
  if (key === undefined) return undefined;
  const object = valueAt(document, parentOf(pointer));
  return isObject(object) ? { object, key } : undefined;
}

const parentOf = (pointer: string): string => pointer.slice(0, pointer.lastIndexOf('/'));

/** Checks one operation for what RFC 6902 calls an error but the library lets pass. Returns the value that it puts. */
function check(document: unknown, { op, path, from, value: given }: Operation): unknown {
  const hasSource = op === 'move' || op === 'copy';
  valueAt(document, path, hasSource || op === 'add');
  const value = hasSource ? valueAt(document, from) : given;
  if (value === undefined && op !== 'remove') throw new Error(`"${op}" has no value`);
  if (op === 'move' && path.startsWith(`${from}/`)) throw new Error(`${from} cannot move into itself`);
  return value;
}

/** What is equal in the old value and the new keeps its identity, and so does the document if that is all of it. */
function replace(document: unknown, path: string, given: unknown): unknown {
  const before = valueAt(document, path);
  const value = reuseUnchanged(before, given);
  if (value === before) return document;
  return immutableJSONPatch(document, [{ op: 'replace', path, value: value as never }]);
}

/** Applies one operation that has been checked. */
function apply(document: unknown, operation: Operation, value: unknown): unknown {
  const { op, path, from } = operation;
  if (op === 'test') {
    // The library compares JSON texts, in which the order of keys would count.
    if (!deepEqual(valueAt(document, path), value)) throw new Error(`the test of ${path} failed`);
    return document;
  }
  const member = memberAt(document, path);
  const setsKnownKey = op !== 'remove' && op !== 'move' && member && Object.hasOwn(member.object, member.key);
  if (op === 'replace' || setsKnownKey) return replace(document, path, value);
  if (member?.key !== '-' || op === 'remove') {
    return immutableJSONPatch(document, [operation as JSONPatchOperation]);
  }
  // The library takes "-" for the end of an array even in an object, where it is a key like any other.
  const rest = op === 'move' ? immutableJSONPatch(document, [{ op: 'remove', path: from }]) : document;
  const object = { ...memberAt(rest, path)?.object, '-': value };
  return immutableJSONPatch(rest, [{ op: 'replace', path: parentOf(path), value: object as never }]);
}

/** The operation to apply in place of one that a server sent. One that is not known is left out. */
function repair(document: unknown, raw: unknown, onRepair: (what: string) => void): Operation | undefined {
  if (!isObject(raw)) throw new Error('one of its operations is not an object');
  if (!OPERATIONS.includes(raw.op)) {
    onRepair(`its operation ${toText(raw.op)} is not known, and was left out`);
    return undefined;
  }
  const operation = raw as unknown as Operation;
  const member = operation.op === 'replace' ? memberAt(document, operation.path) : undefined;
  if (!member || Object.hasOwn(member.object, member.key)) return operation;
  // Agent Framework replaces keys that it has never added.
  onRepair(`there was no ${operation.path} to replace, so it was added`);
  return { ...operation, op: 'add' };
}

/** The library copies even hidden symbols, such as the mark on a state that the host has read. */
function withoutSymbols(value: unknown): unknown {
  if (Array.isArray(value)) return [...value];
  return isObject(value) ? Object.fromEntries(Object.entries(value)) : value;
}

/** Applies all of a JSON Patch, or throws. Only the containers on its paths are copied. */
export function applyPatch(document: unknown, patch: unknown, onRepair: (what: string) => void): unknown {
  if (!Array.isArray(patch)) throw new Error('it is not a list of operations');
  let patched = document;
  let size = 0;
  for (const raw of patch) {
    const operation = repair(patched, raw, onRepair);
    if (!operation) continue;
    const value = check(patched, operation);
    const json = toText([value]);
    size += json.length; // Copies of copies grow far beyond the patch that asks for them.
    if (size > MAX_SIZE || isTooDeep(json, MAX_DEPTH + 2 - operation.path.split('/').length)) {
      throw new Error('the result would be too large, or nested too deeply');
    }
    patched = apply(patched, operation, value);
  }
  return patched === document ? document : withoutSymbols(patched);
}
